"""What calamine does not tell of a zipped workbook: how far its cells spread, and their leading zeros."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree
from zipfile import ZipFile

from moodring.errors import MoodringError
from moodring.files import limits

Masks = dict[tuple[int, int], str]  # by row and column from 0: a number format such as `00000`

_CELL = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,9})["'](?: s="(\d+)")?[^<>]*(?<!/)>""")  # not an empty one
_MASK = re.compile(r"00[0 -]*")
_ODS_ROWS = "content.xml"


def check_extent(name: str, file: ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so two far-apart cells could ask for any amount of memory."""
    for path in filter(re.compile(rf"(?i)xl/.*\.xml|{_ODS_ROWS}").fullmatch, file.namelist()):
        width = height = values = 0
        for _, row, column, _ in _ods_cells(file) if path == _ODS_ROWS else _xlsx_cells(file, path):
            width, height, values = max(width, column + 1), max(height, row + 1), values + 1
        if width * height > max(limits.SHEET_CELLS, values * limits.SHEET_CELLS_PER_VALUE):
            raise MoodringError(
                f"{name} has a sheet whose {values:,} values spread over {width * height:,} cells, "
                f"past the limit of {limits.SHEET_CELLS:,}: delete the stray cells, or save the sheet as CSV"
            )


def zero_masks(file: ZipFile, sheet: str) -> Masks:
    """For the cells that show a number with zeros before it, as ZIP codes do."""
    if _ODS_ROWS in file.namelist():
        cells = (
            cell for cell in _ods_cells(file) if cell[0] == sheet and re.fullmatch(r"0\d[\d -]*", cell[3])
        )
        return {(row, column): re.sub(r"\d", "0", shown) for _, row, column, shown in cells}
    with suppress(KeyError):  # a part that other writers leave out, or keep elsewhere
        styles = ElementTree.fromstring(file.read("xl/styles.xml"))
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind(".//{*}numFmt")}
        used = (
            re.sub(r'[\\"]', "", codes.get(each.get("numFmtId"), ""))
            for each in styles.iterfind("{*}cellXfs/*")
        )
        if masks := {str(index): code for index, code in enumerate(used) if _MASK.fullmatch(code)}:
            styled = _xlsx_cells(file, _path_of(file, sheet))
            return {(row, column): masks[style] for _, row, column, style in styled if style in masks}
    return {}


def _path_of(file: ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(file.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = {each.get("name"): _attribute(each, "id") for each in sheets}
    targets = ElementTree.fromstring(file.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.get("Target", "") for each in targets}[links[sheet]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _xlsx_cells(file: ZipFile, path: str) -> Iterator[tuple[str, int, int, str]]:
    """Each filled cell's sheet, row, column and style."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    columns: dict[bytes, int] = {}
    with file.open(path) as sheet:
        while block := sheet.read(limits.BLOCK_BYTES) + sheet.readline(64):
            for letters, number, style in _CELL.findall(block):
                if letters not in columns:
                    columns[letters] = xl_cell_to_rowcol(f"{letters.decode()}1")[1]
                yield path, int(number) - 1, columns[letters], style.decode()


def _ods_cells(file: ZipFile) -> Iterator[tuple[str, int, int, str]]:
    """Each filled cell's sheet, row, column and text; of one that is repeated, the first and the last."""
    sheet, row, rows, column = "", 0, 0, 0
    for event, element in ElementTree.iterparse(file.open(_ODS_ROWS), ("start", "end")):
        match event, element.tag.rpartition("}")[2]:
            case "start", "table":
                sheet, row, rows = _attribute(element, "name"), 0, 0
            case "start", "table-row":
                row, rows, column = row + rows, int(_attribute(element, "number-rows-repeated") or 1), 0
            case "end", "table-cell" | "covered-table-cell":
                first, column = column, column + int(_attribute(element, "number-columns-repeated") or 1)
                if _attribute(element, "value-type") or len(element):
                    for place in {(row, first), (row + rows - 1, column - 1)}:
                        yield sheet, *place, "".join(element.itertext())
            case "end", "table-row":
                element.clear()


def _attribute(element: ElementTree.Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")
