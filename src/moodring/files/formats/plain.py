"""Plain text, one message a line."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.lines import Lines, decoded, whole_lines
from moodring.files.source import Source


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[pa.RecordBatch]:
    """Blank lines keep their rows, so that rows match lines; those that end the file give none."""
    yield _batch(pa.array([], pa.string()))
    blanks = 0
    for lines in whole_lines(source, source.blocks()):
        filled = lines.data.rstrip(b"\n")
        if filled:
            yield from _blank_rows(blanks)
            yield _batch(_split(source, Lines(filled + b"\n", lines.first)))
            blanks = -1
        blanks += len(lines.data) - len(filled)


def _split(source: Source, lines: Lines) -> pa.Array:
    try:
        whole = pa.array([lines.data[:-1]], pa.binary()).cast(pa.string())
    except pa.ArrowInvalid:
        return pa.array(decoded(source, lines), pa.string()).drop_null()
    return pc.split_pattern(whole, "\n").flatten()


def _blank_rows(count: int) -> Iterator[pa.RecordBatch]:
    if count:
        yield _batch(pa.repeat("", count))


def _batch(texts: pa.Array) -> pa.RecordBatch:
    return pa.record_batch([texts], ["text"])
