"""Any number of files as one stream of Arrow batches with a known column of messages."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.columns import as_text, find_column, text_column
from moodring.files.discovery import Part, find_parts
from moodring.files.merging import Merger, conformed
from moodring.files.options import ReadOptions
from moodring.files.source import Source, log_omissions

StrPath = str | os.PathLike[str]

_log = logging.getLogger("moodring")


@dataclass(frozen=True)
class Messages:
    """Rows to iterate over once, in batches that all have `schema`. Only live JSON may add to it."""

    name: str  # for error messages
    schema: pa.Schema
    text_column: str
    batches: Iterator[pa.RecordBatch]
    parts: Sequence[Part] = ()
    # Told how many rows have been scored, and what share of the input they are, if that is known.
    on_progress: Callable[[int, float | None], None] = lambda rows, share: None

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Messages":
        # An argument that is not valid in the locale's encoding arrives with surrogates for its bytes.
        valid = [text.encode(errors="surrogateescape").decode(errors="replace") for text in texts]
        batch = pa.record_batch([pa.array(valid, pa.string())], ["text"])
        return cls("the text", batch.schema, "text", iter([batch]))

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        batches, is_empty = filter(len, self.batches), True
        try:
            for batch in batches if any(source.is_live for source in self._sources) else _gathered(batches):
                is_empty = False
                for start in range(0, len(batch), limits.BATCH_ROWS):
                    yield batch.slice(start, limits.BATCH_ROWS)
        finally:  # a live stream ends with Ctrl-C
            log_omissions(self._sources)
        if is_empty and any(source.skipped for source in self._sources):
            raise MoodringError(f"every record of {self.name} is malformed: perhaps it needs --format")
        if is_empty:
            _log.info("There are no messages in %s", self.name)

    def texts(self, batch: pa.RecordBatch) -> pa.Array:
        """The messages of one of the batches, as strings with nulls."""
        return as_text(batch[self.text_column])

    def column(self, wanted: str, option: str) -> str:
        """The name of a column that the user asked for with `option`, or an error that lists the columns."""
        return find_column(self.schema.names, wanted, option, self.name)

    def holds(self, path: Path) -> bool:
        """Whether `path` is one of the files being read, under whatever name."""
        return path.exists() and any(
            os.path.samestat(path.stat(), source.on_disk) for source in self._sources if source.on_disk
        )

    def close(self) -> None:
        """Stop waiting for any pipe."""
        for pipe in filter(None, (source.pipe for source in self._sources)):
            pipe.close()

    @property
    def is_live(self) -> bool:
        """Whether more may still arrive, to be answered as it comes."""
        return any(source.is_live and source.pipe and not source.pipe.has_ended for source in self._sources)

    @property
    def progress(self) -> float | None:
        """The share of the input that has been read, unless it comes from a pipe."""
        sizes = [source.size for source in self._sources if source.size is not None]
        if len(sizes) < len(self._sources) or not sum(sizes):
            return None
        return sum(source.position for source in self._sources) / sum(sizes)

    @property
    def _sources(self) -> list[Source]:
        return [source for part in self.parts for source in part.sources]


def open_messages(paths: Sequence[StrPath], options: ReadOptions) -> Messages:
    """Recognise every file, settle the columns and find the messages, before any row is handed out."""
    return _joined(find_parts(paths, replace(options, live=options.live and len(paths) == 1)), options)


def open_input(paths: Sequence[StrPath], options: ReadOptions, output: Path | None = None) -> Messages:
    """As `open_messages`, but say which column was chosen, and refuse to write over any of the input."""
    messages = open_messages(paths, options)
    if output is not None and messages.holds(output):
        raise MoodringError(f"{output} is also the input, which is never overwritten: choose another name")
    if options.column is None and messages.schema.names != ["text"]:
        formats = ", ".join(dict.fromkeys(part.format for part in messages.parts))
        _log.info(
            f"Reading {messages.name} as {formats}, with the messages in column {messages.text_column!r}"
        )
    return messages


def read(path: StrPath | Sequence[StrPath], **options: Any) -> Iterator[pa.RecordBatch]:
    """Read a file, folder or archive, a list of them, or `"-"` for standard input, as Arrow record batches.

    A table keeps its columns. A platform's export gives `id`, `author`, `time` and `text`. The keywords are
    the command line's options: format, encoding, skip_bad, column, sheet, array, header and dates.
    """
    reading = ReadOptions(**options)
    parts = find_parts([path] if isinstance(path, str | os.PathLike) else path, reading)
    if len(parts) == 1 and reading.column is None:  # a table can be read without knowing its messages
        first, batches = _peeked(parts[0])
        return iter(Messages(parts[0].name, first.schema, "", batches, parts))
    return iter(_joined(parts, reading))


def _gathered(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Join small batches, since each costs its consumer the same few calls whatever its size."""
    small, size = [], 0
    for batch in batches:
        small.append(batch)
        size += batch.nbytes
        if size >= limits.BLOCK_BYTES // 2:
            yield small[0] if len(small) == 1 else pa.concat_batches(small)
            small, size = [], 0
    if small:
        yield pa.concat_batches(small)


def _peeked(part: Part) -> tuple[pa.RecordBatch, Iterator[pa.RecordBatch]]:
    """The first batch that has rows, if any has, and all the batches."""
    batches = part.batches()
    first = next(batches)
    if not len(first):
        first = next(filter(len, batches), first)
    return first, chain([first], batches)


def _joined(parts: list[Part], options: ReadOptions) -> Messages:
    first, batches = _peeked(parts[0])
    column = text_column(first, options.column, parts[0].name)
    if len(parts) == 1:
        return Messages(parts[0].name, first.schema, column, batches, parts)
    merger = Merger(column)
    names = [merger.add(first.schema, column, parts[0].name)]
    for part in parts[1:]:
        sample, _ = _peeked(part)
        names.append(merger.add(sample.schema, text_column(sample, options.column, part.name), part.name))
        part.rewind()
    schema, streams = merger.schema, zip(chain([batches], map(Part.batches, parts[1:])), names, strict=True)
    merged = (conformed(batch, own, schema) for stream, own in streams for batch in stream)
    return Messages("the input", schema, column, merged, parts)
