"""A sheet of an Excel or OpenDocument workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.columns import find_column, folded, likely_text_columns
from moodring.files.folders import open_zip
from moodring.files.header import SAMPLE_ROWS, Header, find_header, is_unnamed
from moodring.files.options import ReadOptions
from moodring.files.sheet_xml import Masks, check_extent, zero_masks
from moodring.files.source import Source
from moodring.files.wording import counted, listing

_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_BATCH_ROWS = 8_192
# Every number in a workbook is a float, and `int` stands here for those that are whole.
_TYPES = {
    frozenset([bool]): pa.bool_(),
    frozenset([int]): pa.int64(),
    frozenset([float]): pa.float64(),
    frozenset([int, float]): pa.float64(),
    frozenset([date]): pa.date32(),
    frozenset([datetime]): pa.timestamp("ms"),
    frozenset([date, datetime]): pa.timestamp("ms"),
}


@dataclass(frozen=True)
class _Table:
    sheet: Any
    header: Header
    sample: pa.RecordBatch
    masks: Masks

    def rows(self) -> Iterator[list[Any]]:
        # calamine gives the empty rows above a sheet's first value, but not the empty columns before it.
        left = self.sheet.start[1]
        for number, row in islice(enumerate(self.sheet.iter_rows()), self.header.data_start, None):
            if row.count("") < len(row):
                masks = self.masks
                yield [_shown(c, masks.get((number, i))) for i, c in enumerate(row, left)] if masks else row


def recognises(source: Source) -> bool:
    """Any other zip has been taken for a folder by now."""
    return source.magic.startswith((_ZIP, _OLD_EXCEL))


def read(source: Source) -> Iterator[pa.RecordBatch]:
    table = _load(source)
    table.header.announce(source)
    kinds = _kinds(table)
    names = [table.header.names[position] for position in kinds]
    rows, done = table.rows(), 0
    yield pa.record_batch([pa.array([], kind) for kind in kinds.values()], names)
    while chunk := list(islice(rows, _BATCH_ROWS)):
        done += len(chunk)
        source.position = (source.size or 0) * done // table.sheet.height
        yield pa.record_batch([_column([row[i] for row in chunk], kind) for i, kind in kinds.items()], names)


def _load(source: Source) -> _Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    errors = (CalamineError, ParseError, ValueError, OverflowError)
    with source.seekable() as stream, source.reporting_damage(*errors):
        if zipped := source.magic.startswith(_ZIP) and open_zip(source, stream):
            check_extent(source.name, zipped)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        if source.options.sheet is not None:
            names = [find_column(book.sheet_names, source.options.sheet, "--sheet", source.name, "sheet")]
        else:
            shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        table = _choose(source, [_table(sheet, source.options) for sheet in sheets if sheet.height])
        others = [name for name in book.sheet_names if name != table.sheet.name]
        if others and source.options.sheet is None:
            source.note(
                f"Read the sheet {table.sheet.name!r} of {source.name}, and left out "
                f"{counted(len(others), 'other')}: {listing(others)}. To read one of those, give --sheet"
            )
        return replace(table, masks=zero_masks(zipped, table.sheet.name)) if zipped else table


def _table(sheet: Any, options: ReadOptions) -> _Table:
    rows = [[_as_text(cell) for cell in row] for row in islice(sheet.iter_rows(), SAMPLE_ROWS)]
    header = find_header(rows, options)
    below = rows[header.data_start :]
    columns = [
        pa.array([row[position] for row in below], pa.string()) for position in range(len(header.names))
    ]
    return _Table(sheet, header, pa.record_batch(columns, header.names), {})


def _choose(source: Source, tables: Sequence[_Table]) -> _Table:
    """The one sheet that is most plainly a table of messages, rather than notes or figures."""
    if not tables:
        raise MoodringError(f"{source.name} is empty")
    merits = [_merit(table, source.options.column) for table in tables]
    best = [table for table, merit in zip(tables, merits, strict=True) if merit == max(merits)]
    if len(best) > 1:
        names = listing([table.sheet.name for table in best])
        raise MoodringError(
            f"{source.name} has several sheets that may hold the messages: give --sheet one of {names}"
        )
    return best[0]


def _merit(table: _Table, wanted: str | None) -> tuple[bool, ...]:
    if wanted is not None:
        return (folded(wanted) in map(folded, table.header.names), len(table.sample) > 0)
    is_table = table.header.names_text or (table.header.is_likely and len(table.header.names) > 1)
    return bool(likely_text_columns(table.sample)), len(table.sample) > 0, is_table


def _kinds(table: _Table) -> dict[int, pa.DataType]:
    """The type of each column that has a name or a value, by its position."""
    seen: list[set[type]] = [set() for _ in table.header.names]
    for row in table.rows():
        for kinds, cell in zip(seen, row, strict=True):
            if cell != "":
                kinds.add(int if _is_whole(cell) else type(cell))
    return {
        position: _TYPES.get(frozenset(kinds), pa.string())
        for position, kinds in enumerate(seen)
        if kinds or not is_unnamed(table.header.names[position])
    }


def _shown(cell: Any, mask: str | None) -> Any:
    """2134 in the format `00000` is the text 02134."""
    if mask is None or not _is_whole(cell) or cell < 0:
        return cell
    digits = list(str(int(cell)).zfill(mask.count("0")))
    tail = [digits.pop() if mark == "0" else mark for mark in reversed(mask)]
    return "".join(digits + tail[::-1])


def _is_whole(cell: Any) -> bool:
    return isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63


def _column(cells: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        return pa.array(map(_as_text, cells), kind)
    if kind == pa.int64():
        cells = [cell if cell == "" else int(cell) for cell in cells]
    if pa.types.is_timestamp(kind):
        cells = [datetime.combine(cell, time()) if type(cell) is date else cell for cell in cells]
    return pa.array([None if cell == "" else cell for cell in cells], kind)


def _as_text(cell: Any) -> str:
    return str(int(cell) if _is_whole(cell) else cell)
