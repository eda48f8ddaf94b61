"""A pipe whose start can be read again, so that its format can be recognised first."""

import io
import re
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import IO, Any, cast

from moodring.files import limits

# The look-ahead is counted in UTF-8, which may be half the size of what the pipe carried.
_KEPT_BYTES = 3 * limits.PIPE_LOOKAHEAD_BYTES
_PIECE_BYTES, _PIECES_AHEAD = 2**16, 32
# A start that cannot be judged yet: bytes that are no text, half a line, a lone header, or open JSON.
_UNFINISHED = re.compile(
    rb"[^\0]{0,512}\0|\s*+[^\n]*+\Z|\w++(?:[,;\t|]\w++)++\s*\Z"
    rb'|\s*+(?:[\w.]++ = )?[\[{][\[{\s]*+(?:"|\Z)(?!.*\n\}|[^\n]*[\]}]\r?\n)',
    re.DOTALL,
)


class Pipe:
    """A `live` one hands over what has arrived. Any other waits until it has all that was asked for."""

    def __init__(self, stream: IO[bytes], live: bool) -> None:
        self._stream, self._live = stream, live
        self._kept = tempfile.SpooledTemporaryFile(4 * limits.BLOCK_BYTES)  # noqa: SIM115
        self._pieces: Queue[bytes | OSError] = Queue(_PIECES_AHEAD)
        weakref.finalize(self, self._kept.close)
        self._arrived = bytearray(cast(io.BufferedReader, stream).read1(limits.BLOCK_BYTES))
        self.has_ended = not self._arrived
        # This thread does the waiting, so that a reader can give up on a pipe that stays silent.
        threading.Thread(target=self._listen, daemon=True).start()

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Replay(self), limits.BLOCK_BYTES)

    def close(self) -> None:
        self.has_ended = True
        with suppress(Full):
            self._pieces.put_nowait(b"")

    def read_at(self, offset: int, size: int) -> bytes:
        self._kept.seek(offset)
        if data := self._kept.read(size):
            return data
        self._gather(size)
        while not offset and self._wants_more(size) and _UNFINISHED.match(self._arrived):
            self._gather(size)
        data, self._arrived = bytes(self._arrived[:size]), self._arrived[size:]
        if offset < _KEPT_BYTES:
            self._kept.write(data)
        return data

    def _wants_more(self, size: int) -> bool:
        return len(self._arrived) < size and not self.has_ended

    def _gather(self, size: int) -> None:
        deadline = time.monotonic() + limits.LIVE_SECONDS
        with suppress(Empty):
            while self._wants_more(size):
                is_due = self._live and self._arrived
                piece = self._pieces.get(timeout=max(deadline - time.monotonic(), 0) if is_due else None)
                if isinstance(piece, OSError):
                    raise piece
                deadline = deadline if self._arrived else time.monotonic() + limits.LIVE_SECONDS
                self._arrived += piece
                self.has_ended |= not piece

    def _listen(self) -> None:
        # Python cannot exit while a thread waits in a buffered stream, so this one reads past the buffer.
        read = getattr(self._stream, "raw", self._stream).read
        try:
            while not self.has_ended and (piece := read(_PIECE_BYTES)):
                self._pieces.put(piece)
            self._pieces.put(b"")
        except OSError as error:
            self._pieces.put(error)


class _Replay(io.RawIOBase):
    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._offset = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._offset

    def readinto(self, buffer: Any) -> int:
        data = self._pipe.read_at(self._offset, len(buffer))
        buffer[: len(data)] = data
        self._offset += len(data)
        return len(data)
