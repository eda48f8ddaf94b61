"""CSV, TSV and their kin, with every cell kept as text."""

import re
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from moodring.files import limits
from moodring.files.dialect import Dialect, find_dialect
from moodring.files.header import is_unnamed
from moodring.files.lines import NOT_UTF8, Lines, count_lines, whole_lines
from moodring.files.quoting import Quoting
from moodring.files.source import Source
from moodring.files.wording import counted

_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_BAD_BYTES = "\ufdd0\ufdef"  # two code points that Unicode reserves for a program's own use


def recognises(source: Source) -> bool:
    if source.suffix in _SUFFIXES or source.options.header:
        return True
    dialect = find_dialect(source.head(), source.options)
    if dialect.may_be_a_table and not dialect.is_plainly_a_table:
        source.note(f"Read {source.name} as one message a line. If it is a table, give --format csv")
    return dialect.is_plainly_a_table


def read(source: Source) -> Iterator[pa.RecordBatch]:
    dialect = find_dialect(source.head(), source.options)
    if (
        not dialect.rows
        and dialect.skipped_lines > count_lines(source.head())
        and next(islice(source.blocks(), 1, None), 0)
    ):
        raise source.error("line 1", f"the header is longer than the limit of {limits.BLOCK_BYTES:,} bytes")
    dialect.header.announce(source)
    batches = read_rows(source, dialect, source.blocks())
    if source.is_live and source.pipe and not source.pipe.has_ended:
        return batches
    first, second = next(batches), next(batches, None)
    if second is None:
        return iter([_without_spare_columns(first)])
    return chain([first, second], batches)


def read_rows(source: Source, dialect: Dialect, blocks: Iterator[bytes]) -> Iterator[pa.RecordBatch]:
    """At least one batch, even if there are no rows."""
    schema = pa.schema([(name, pa.string()) for name in dialect.header.names])
    found = False
    for lines in _whole_rows(source, dialect, blocks):
        for batch in _parsed(source, dialect, lines, schema).to_batches():
            found = True
            yield _without_blank_rows(batch)
    if not found:
        yield pa.RecordBatch.from_pylist([], schema)


def _whole_rows(source: Source, dialect: Dialect, blocks: Iterator[bytes]) -> Iterator[Lines]:
    above = re.compile(rb"(?:[^\r\n]*+(?:\r\n?|\n|\Z)){%d}" % dialect.skipped_lines)
    below = chain([above.sub(b"", next(blocks, b""), count=1)], blocks)
    if dialect.quoted:
        return Quoting(source, dialect).rows(below, dialect.skipped_lines + 1)
    return (Lines(lines.data, lines.first + dialect.skipped_lines) for lines in whole_lines(source, below))


def _parsed(source: Source, dialect: Dialect, lines: Lines, schema: pa.Schema) -> pa.Table:
    try:
        return _arrow_table(lines.data, dialect, schema)
    except pa.ArrowInvalid:
        return _without_faults(source, dialect, lines, schema)


def _arrow_table(
    data: bytes, dialect: Dialect, schema: pa.Schema, on_ragged: Callable[[Any], str] | None = None
) -> pa.Table:
    return csv.read_csv(
        pa.py_buffer(data),
        csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=schema.names),
        csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char='"' if dialect.quoted else False,
            newlines_in_values=True,
            invalid_row_handler=on_ragged,
        ),
        csv.ConvertOptions(column_types=schema),
    )


def _without_faults(source: Source, dialect: Dialect, lines: Lines, schema: pa.Schema) -> pa.Table:
    """Reject, in order, the rows of the wrong width and those that are not UTF-8."""
    text = re.sub("[\udc80-\udcff]+", _BAD_BYTES, lines.data.decode(errors="surrogateescape"))
    ragged: list[Any] = []

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "skip"

    table = _arrow_table(text.encode() + b"\n", dialect, schema, set_aside)
    text = "\n" + re.sub("\r\n?", "\n", text)  # so that every row lies between two line feeds
    faults = {text.rfind("\n", 0, bad.start()): NOT_UTF8 for bad in re.finditer(_BAD_BYTES + ".*", text)}
    offset = -1
    for row in ragged:
        offset = text.find("\n" + re.sub("\r\n?", "\n", row.text) + "\n", offset + 1)
        if row.text.replace(dialect.delimiter, "").replace('"', "").strip():
            faults[offset] = (
                f"it has {counted(row.actual_columns, 'cell')} where the table has {row.expected_columns}"
            )
    index = done = 0
    for offset, fault in sorted(faults.items()):
        index, done = index + text.count("\n", done, offset), offset
        source.reject(lines.place(index), fault)
    is_bad = reduce(pc.or_, (pc.match_substring(column, _BAD_BYTES) for column in table.columns))
    return table.filter(pc.invert(is_bad))


def _without_blank_rows(batch: pa.RecordBatch) -> pa.RecordBatch:
    """In a table of one column, a quoted empty cell is a row that its writer meant."""
    if batch.num_columns == 1 or any(pc.min(pc.binary_length(column)).as_py() for column in batch.columns):
        return batch
    filled = reduce(pc.or_, (pc.binary_length(column).cast(pa.bool_()) for column in batch.columns))
    return batch.filter(filled)


def _without_spare_columns(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Drop the columns with neither name nor values that a trailing delimiter makes."""
    return batch.select(
        [
            name
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
            if not is_unnamed(name) or pc.max(pc.binary_length(column)).as_py()
        ]
    )
