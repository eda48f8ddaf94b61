"""A pipe whose start can be read again, so that its format can be recognised first."""

import io
import tempfile
import weakref
from typing import IO, Any

from moodring.files import limits

# The look-ahead is counted in UTF-8, which may be half the size of what the pipe carried.
_KEPT_BYTES = 3 * limits.PIPE_LOOKAHEAD_BYTES


class Pipe:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._kept = tempfile.SpooledTemporaryFile(4 * limits.BLOCK_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._kept.close)

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Replay(self))

    def read_at(self, offset: int, size: int) -> bytes:
        self._kept.seek(offset)
        if data := self._kept.read(size):
            return data
        data = self._stream.read(size)
        if offset < _KEPT_BYTES:
            self._kept.write(data)
        return data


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
