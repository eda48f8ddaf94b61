"""An Excel workbook in which text is only ever text."""

import math
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from itertools import chain
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from moodring.errors import MoodringError
from moodring.files.columns import as_text

MAX_ROWS = 1_048_575  # under the header
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
_EXACT_DIGITS = 15
_FIRST_YEAR = 1901  # Excel has no dates before 1900, and miscounts that year's
_CURE = "write .csv or .parquet instead"


def write(
    stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = True
) -> None:
    if len(schema) > MAX_COLUMNS:
        raise MoodringError(f"a workbook holds at most {MAX_COLUMNS:,} columns: {_CURE}")
    # Cells are slow to write, so all rows are set aside and checked first.
    with tempfile.TemporaryFile() as held:
        rows = 0
        with pa.ipc.new_stream(held, schema) as holder:
            for batch in batches:
                _check(batch, rows)
                rows += len(batch)
                holder.write_batch(batch)
        held.seek(0)
        with new_workbook(stream) as book:
            Sheet(book, "messages", schema.names).fill(pa.ipc.open_stream(held))


@contextmanager
def new_workbook(stream: IO[bytes]) -> Iterator[xlsxwriter.Workbook]:
    """It is written to `stream` if the block succeeds."""
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _check(batch: pa.RecordBatch, rows_before: int) -> None:
    if rows_before + len(batch) > MAX_ROWS:
        raise MoodringError(f"a workbook holds at most {MAX_ROWS:,} rows, and there are more: {_CURE}")
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        text = as_text(column)
        for row in pc.indices_nonzero(pc.greater(pc.binary_length(text), MAX_CELL_CHARACTERS)).to_pylist():
            # Excel counts an emoji as two.
            if len(text[row].as_py().encode("utf-16-le")) // 2 > MAX_CELL_CHARACTERS:
                raise MoodringError(
                    f"{name!r} in row {rows_before + row + 1} is longer than the "
                    f"{MAX_CELL_CHARACTERS:,} characters that a workbook's cell holds: {_CURE}"
                )


def _values(column: pa.Array) -> list[Any]:
    kind = column.type
    if pa.types.is_floating(kind):  # by way of text, so that 0.1 in 32 bits does not become 0.100000001
        return as_text(column).cast(pa.float64()).to_pylist()
    with suppress(OverflowError, ValueError):  # a year that Python's dates cannot hold is written as text
        if pa.types.is_timestamp(kind) and kind.tz is None:
            return column.cast(pa.timestamp("us"), safe=False).to_pylist()
        if pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_date(kind):
            return column.to_pylist()
    return as_text(column).to_pylist()


class Sheet:
    """A table under a header with filters."""

    def __init__(self, book: xlsxwriter.Workbook, title: str, names: list[str]) -> None:
        self._sheet, self._names = book.add_worksheet(title), names
        self._sheet.set_column(0, len(names) - 1, 20)
        self._bold = book.add_format({"bold": True})
        self._date_formats = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }

    def style(self, position: int, width: int, cell_format: Any = None) -> None:
        """Set a column's look, before the sheet is filled."""
        self._sheet.set_column(position, position, width, cell_format)

    def fill(self, batches: Iterable[pa.RecordBatch]) -> None:
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_row(0, None, self._bold)
        rows = (row for batch in batches for row in zip(*map(_values, batch.columns), strict=True))
        for number, row in enumerate(chain([self._names], rows)):
            for position, value in enumerate(row):
                if value is not None and value != "":
                    self._write(number, position, value)
        self._sheet.autofilter(0, 0, number, len(self._names) - 1)

    def _write(self, row: int, position: int, value: Any) -> None:
        if isinstance(value, bool):
            self._sheet.write_boolean(row, position, value)
        elif (isinstance(value, float) and math.isfinite(value)) or (
            isinstance(value, int) and abs(value) < 10**_EXACT_DIGITS
        ):
            self._sheet.write_number(row, position, value)
        elif isinstance(value, date) and value.year >= _FIRST_YEAR:
            self._sheet.write_datetime(row, position, value, self._date_formats[type(value)])
        else:
            self._sheet.write_string(row, position, str(value))
