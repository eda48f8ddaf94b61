"""One file, wherever it lies: its bytes, its text, and what was wrong in it."""

import codecs
import logging
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from io import BufferedReader
from itertools import chain, islice, takewhile
from pathlib import PurePosixPath
from typing import IO, cast

from moodring.errors import MoodringError
from moodring.files import compression, limits
from moodring.files.decoding import to_utf8
from moodring.files.options import ReadOptions
from moodring.files.pipe import Pipe
from moodring.files.wording import counted

_FAULTS_KEPT = 3
_MAGIC_BYTES = 8192
_log = logging.getLogger("moodring")


@dataclass(eq=False)
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    options: ReadOptions
    size: int | None  # None for a pipe
    # Finds a file of the same export by its path from this file's folder.
    neighbour: Callable[[str], "Source | None"] = lambda _: None
    on_disk: os.stat_result | None = None  # of the file that holds it
    can_seek: bool = False
    pipe: Pipe | None = None
    position: int = 0
    is_waiting: bool = False  # the last block was all that a live pipe had
    events: int = 0  # records that are not messages
    skipped: int = 0
    faults: list[str] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)

    @property
    def is_live(self) -> bool:
        return self.options.live and self.pipe is not None

    @cached_property
    def suffix(self) -> str:
        """The extension in lower case, under that of any compression."""
        path = PurePosixPath(self.name.lower())
        return PurePosixPath(path.stem).suffix if path.suffix in compression.SUFFIXES else path.suffix

    @cached_property
    def magic(self) -> bytes:
        """The first bytes, unpacked."""
        blocks = self.unpacked()
        first = next(blocks, b"")
        if self.position < len(first):  # a real file passes this point in a block or two, and a bomb never
            deque(takewhile(lambda _: self.position <= limits.BLOCK_BYTES // 8, blocks), maxlen=0)
        return first[:_MAGIC_BYTES]

    @lru_cache(maxsize=1)  # noqa: B019 - every format asks in turn, and one source's head is little to keep
    def head(self) -> bytes:
        """The first block, as UTF-8."""
        return next(self.blocks(), b"")

    def unpacked(self) -> Iterator[bytes]:
        with self.reporting_damage(), self.open() as raw, compression.decompressed(raw) as stream:
            total, is_live = 0, self.is_live and stream is raw
            while block := (cast(BufferedReader, raw).read1 if is_live else stream.read)(limits.BLOCK_BYTES):
                total += len(block)
                self.is_waiting = is_live and len(block) < limits.BLOCK_BYTES
                self.position = raw.tell()
                compression.check_expansion(self.name, self.position, total)
                yield block

    def blocks(self) -> Iterator[bytes]:
        """The text from its start, as UTF-8 with no byte-order mark, in blocks that end anywhere."""
        blocks = to_utf8(self.name, self.unpacked(), self.options.encoding, self.note)
        return chain((first.removeprefix(codecs.BOM_UTF8) for first in islice(blocks, 1)), blocks)

    def lookahead(self) -> Iterator[bytes]:
        """The blocks for a first pass. On a pipe, raises EOFError where more would rule out a second."""
        for count, block in enumerate(self.blocks(), 1):
            yield block
            if self.pipe and (self.is_waiting or count * limits.BLOCK_BYTES > limits.PIPE_LOOKAHEAD_BYTES):
                raise EOFError

    def seekable(self) -> IO[bytes]:
        """The unpacked bytes with random access; in a temporary copy, if the file gives none."""
        if self.can_seek:
            with self.open() as raw:
                if raw.read(len(self.magic)) == self.magic:
                    return self.open()
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        copy.writelines(self.unpacked())
        copy.seek(0)
        return copy

    @contextmanager
    def reporting_damage(self, *errors: type[Exception]) -> Iterator[None]:
        try:
            yield
        except compression.DAMAGE + errors as error:
            if isinstance(error, MoodringError | MemoryError):
                raise
            cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
            raise MoodringError(f"cannot read {self.name}: {cause}") from None

    def error(self, place: str, fault: str) -> MoodringError:
        return MoodringError(f"{self.name}, {place}: {fault}")

    def reject(self, place: str, fault: str) -> None:
        """Stop at a malformed record, or count it if the user asked to skip such records."""
        if not self.options.skip_bad:
            raise self.error(place, f"{fault}. Mend it, or leave such records out with --skip-bad")
        self.skipped += 1
        if len(self.faults) < _FAULTS_KEPT:
            self.faults.append(f"{place}: {fault}")

    def note(self, guess: str) -> None:
        """Tell the user what was assumed: once, however often the file is read."""
        if guess not in self.notes:
            self.notes.add(guess)
            _log.warning("%s", guess)

    def lenient(self) -> "Source":
        """A copy that skips malformed records, and whose count of them nobody reads."""
        return replace(self, options=replace(self.options, skip_bad=True), faults=[])

    def rewind(self) -> None:
        """Call before reading again, so that no record is counted twice."""
        self.position, self.events, self.skipped, self.faults = 0, 0, 0, []


def log_omissions(sources: Sequence[Source]) -> None:
    if events := sum(source.events for source in sources):
        _log.info("Left out %s, such as joins, calls or likes", counted(events, "event"))
    for source in (source for source in sources if source.skipped):
        faults = "; ".join(source.faults) + "; ..." * (source.skipped > len(source.faults))
        _log.warning(
            "Skipped %s in %s (%s)", counted(source.skipped, "malformed record"), source.name, faults
        )
