"""One file, wherever it lies: its bytes, its text, and what was wrong in it."""

import codecs
import logging
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, islice, takewhile
from pathlib import PurePosixPath
from typing import IO

from moodring.errors import MoodringError
from moodring.files import compression, limits
from moodring.files.decoding import to_utf8
from moodring.files.options import ReadOptions
from moodring.files.wording import counted

_FAULTS_KEPT = 3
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
    position: int = 0
    title_rows: int = 0
    skipped: int = 0
    faults: list[str] = field(default_factory=list)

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
        # A real file passes this point within a block or two. A bomb meets the limit first.
        deque(takewhile(lambda _: self.position <= limits.BLOCK_BYTES // 8, blocks), maxlen=0)
        return first[:512]

    @lru_cache(maxsize=1)  # noqa: B019 - every format asks in turn, and one source's head is little to keep
    def head(self) -> bytes:
        """The first block, as UTF-8."""
        return next(self.blocks(), b"")

    def unpacked(self, size: int | None = None) -> Iterator[bytes]:
        """A `size` makes the blocks smaller, but for the first, by which a file is judged."""
        with self.reporting_damage(), self.open() as raw, compression.decompressed(raw) as stream:
            total = 0
            while block := stream.read(
                min(size, limits.BLOCK_BYTES) if size and total else limits.BLOCK_BYTES
            ):
                total += len(block)
                self.position = raw.tell()
                compression.check_expansion(self.name, self.position, total)
                yield block

    def blocks(self, size: int | None = None) -> Iterator[bytes]:
        """The text from its start, as UTF-8 with no byte-order mark, in blocks that end anywhere."""
        blocks = to_utf8(self.name, self.unpacked(size), self.options.encoding)
        return chain((first.removeprefix(codecs.BOM_UTF8) for first in islice(blocks, 1)), blocks)

    def lookahead(self) -> Iterator[bytes]:
        """The blocks for a first pass. On a pipe, raises EOFError where more would rule out a second."""
        blocks = self.blocks()
        if self.size is None:
            yield from islice(blocks, limits.PIPE_LOOKAHEAD_BYTES // limits.BLOCK_BYTES)
            if next(blocks, None) is not None:
                raise EOFError
        yield from blocks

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

    def log_omissions(self) -> None:
        if self.title_rows:
            _log.info("Left out %s above the table in %s", counted(self.title_rows, "row"), self.name)
        if self.skipped:
            faults = "; ".join(self.faults) + "; ..." * (self.skipped > len(self.faults))
            _log.warning(
                "Skipped %s in %s (%s)", counted(self.skipped, "malformed record"), self.name, faults
            )

    def forget_faults(self) -> None:
        """Call before reading again, so that no record is counted twice."""
        self.skipped, self.faults = 0, []
