"""Any number of files as one stream of Arrow batches with a known column of messages."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import formats, limits
from moodring.files.columns import as_text, find_column, text_column
from moodring.files.discovery import Part, find_parts
from moodring.files.merging import Merger, conformed
from moodring.files.options import ReadOptions
from moodring.files.source import Source

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Messages:
    """Rows to iterate over once, in batches that all have `schema`."""

    name: str  # for error messages
    schema: pa.Schema
    text_column: str
    batches: Iterator[pa.RecordBatch]
    parts: Sequence[Part] = ()

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Messages":
        # An argument that is not valid in the locale's encoding arrives with surrogates for its bytes.
        valid = [text.encode(errors="surrogateescape").decode(errors="replace") for text in texts]
        batch = pa.record_batch([pa.array(valid, pa.string())], ["text"])
        return cls("the text", batch.schema, "text", iter([batch]))

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        for batch in _gathered(self.batches):
            for start in range(0, len(batch), limits.BATCH_ROWS):
                yield batch.slice(start, limits.BATCH_ROWS)
        for source in self._sources:
            source.log_omissions()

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

    @cached_property
    def is_on_disk(self) -> bool:
        return bool(self.parts) and all(source.size is not None for source in self._sources)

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
    parts = _parts(paths, options)
    name = parts[0].name if len(parts) == 1 else "the input"
    schema, column, batches = _joined(parts, options)
    return Messages(name, schema, column, batches, parts)


def read(
    path: StrPath | Sequence[StrPath],
    *,
    format: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    column: str | None = None,
    sheet: str | None = None,
    dates: str | None = None,
) -> Iterator[pa.RecordBatch]:
    """Read a file, folder or archive, a list of them, or `"-"` for standard input, as Arrow record batches.

    A table keeps its columns. A platform's export gives `id`, `author`, `time` and `text`.
    The keywords are the command line's options of the same names.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    parts = _parts(paths, ReadOptions(format, encoding, skip_bad, column, sheet, dates))
    if len(parts) == 1 and column is None:  # a table can be read without knowing where its messages are
        first, batches = _peeked(parts[0])
        return iter(Messages(parts[0].name, first.schema, "", batches, parts))
    return iter(Messages("the input", *_joined(parts, parts[0].sources[0].options), parts))


def _gathered(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Join small batches, since each costs its consumer the same few calls whatever its size."""
    small, size = [], 0
    for batch in filter(len, batches):
        small.append(batch)
        size += batch.nbytes
        if size >= limits.BLOCK_BYTES:
            yield small[0] if len(small) == 1 else pa.concat_batches(small)
            small, size = [], 0
    if small:
        yield pa.concat_batches(small)


def _parts(paths: Sequence[StrPath], options: ReadOptions) -> list[Part]:
    if options.format is not None:
        formats.named(options.format)
    if not paths:
        raise MoodringError("there is nothing to read: name a file")
    return [part for path in paths for part in find_parts(os.fspath(path), options)]


def _peeked(part: Part) -> tuple[pa.RecordBatch, Iterator[pa.RecordBatch]]:
    """The first batch that has rows, if any has, and all the batches."""
    batches = part.batches()
    first = next(batches)
    if not len(first):
        first = next(filter(len, batches), first)
    return first, chain([first], batches)


def _joined(parts: list[Part], options: ReadOptions) -> tuple[pa.Schema, str, Iterator[pa.RecordBatch]]:
    first, batches = _peeked(parts[0])
    column = text_column(first, options.column, parts[0].name)
    merger = Merger(column)
    names = [merger.add(first.schema, column, parts[0].name)]
    streams, kept = [batches], 0
    for part in parts[1:]:
        sample, batches = _peeked(part)
        names.append(merger.add(sample.schema, text_column(sample, options.column, part.name), part.name))
        # Opening a small file is most of the work of reading it, so what it gave is kept.
        size = sample.get_total_buffer_size()
        is_small = size < min(limits.BLOCK_BYTES // 4, limits.KEPT_BYTES - kept)
        if is_small and not any(map(len, islice(batches, 1, None))):
            streams.append(iter([sample]))
            kept += size
        else:
            streams.append(chain.from_iterable(map(Part.batches, [part])))
    schema = merger.schema
    named = zip(streams, names, strict=True)
    return schema, column, (conformed(batch, own, schema) for stream, own in named for batch in stream)
