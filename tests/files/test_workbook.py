"""Reading workbooks."""

import re
from datetime import datetime

import openpyxl
import pytest

from moodring import MoodringError

TABLE = [["ID", "Text"], [1, "what a fine day"], [2, "it rained all day"]]
TEXTS = ["what a fine day", "it rained all day"]
NOTES = [["Notes"], ["Exported from the shop on Monday"], ["Ask Ann about the rest"]]


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


def test_cells_keep_their_types_under_a_title(workbook, rows):
    noon = datetime(2024, 3, 5, 12)
    table = [
        ["id", "when", "text", "likes", "stars"],
        ["1765012345678901237", noon, "N/A", 3, 4.5],
        [],
        ["007", datetime(2024, 3, 6), 42, None, 4],
    ]
    assert rows(workbook(a=[[], [None, "March"], *([None, *row] for row in table)])) == [
        {"id": "1765012345678901237", "when": noon, "text": "N/A", "likes": 3, "stars": 4.5},
        {"id": "007", "when": datetime(2024, 3, 6), "text": "42", "likes": None, "stars": 4.0},
    ]


def test_sheet_of_messages_is_found_among_notes(workbook, texts):
    assert texts(workbook(notes=NOTES, data=TABLE, figures=[["a", "b"], [1, 2]])) == TEXTS


def test_two_sheets_of_messages_ask_for_the_option(workbook, texts):
    path = workbook(March=TABLE, April=TABLE[:2])
    with pytest.raises(MoodringError, match="--sheet one of 'March', 'April'"):
        texts(path)
    assert texts(path, sheet="april") == TEXTS[:1]
    with pytest.raises(MoodringError, match="no sheet 'May'"):
        texts(path, sheet="May")


def test_sheet_with_other_names_is_not_dropped(workbook, texts):
    with pytest.raises(MoodringError, match="--sheet one of 'March', 'April'"):
        texts(workbook(March=TABLE, April=[["id", "What they said"], *TABLE[1:]]))


def test_sheets_that_are_left_out_are_named(workbook, texts, caplog):
    texts(workbook(notes=NOTES, data=TABLE))
    assert re.search(r"sheet 'data'.*left out.*'notes'.*--sheet", caplog.text)


@pytest.mark.parametrize("corner", [(0, 0), (2, 3)])
def test_number_keeps_the_zeros_that_its_format_shows(tmp_path, rows, corner):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("data")
    table = [("zip", "text", "n"), (2134, TEXTS[0], 7), (21341234, TEXTS[1], 8), (90210, "fine", 9)]
    for row, (cells, mask) in enumerate(
        zip(table, ["00000", "00000", "00000\\-0000", "00000"], strict=True), 1
    ):
        for column, cell in enumerate(cells, 1):
            sheet.cell(row + corner[0], column + corner[1], cell).number_format = mask if column == 1 else "0"
    book.save(tmp_path / "a.xlsx")
    found = [(row["zip"], row["n"]) for row in rows(tmp_path / "a.xlsx")]
    assert found == [("02134", 7), ("02134-1234", 8), ("90210", 9)]


def test_ods_keeps_zeros_and_refuses_a_far_stray_cell(save, zipped, rows):
    def ods(more):
        text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
        code = text("02134").replace('"string"', '"float" office:value="2134"')
        table = "".join(
            f"<table:table-row>{row}</table:table-row>"
            for row in (text("text") + text("zip"), text("hi there") + code)
        )
        spaces = " ".join(
            f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
        )
        sheet = f'<table:table table:name="a">{table}{more.format(text("x"))}</table:table>'
        content = f"<office:document-content {spaces}>{sheet}</office:document-content>"
        kind = "application/vnd.oasis.opendocument.spreadsheet"
        return save(
            "a.ods", zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})
        )

    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    blank = f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    assert rows(ods(blank)) == [{"text": "hi there", "zip": "02134"}]
    with pytest.raises(MoodringError, match="stray cells"):
        rows(ods(f"{blank}<table:table-row>{gap}{{}}</table:table-row>"))


def test_date_past_9999_is_read(tmp_path, texts):
    book = openpyxl.Workbook()
    for row in [("text", "when"), (TEXTS[0], 3_000_000), (TEXTS[1], 1e15)]:
        book.active.append(row)
    book.active["B2"].number_format = book.active["B3"].number_format = "yyyy-mm-dd"
    book.save(tmp_path / "a.xlsx")
    assert texts(tmp_path / "a.xlsx") == TEXTS


def test_damaged_workbook_is_an_error(workbook, save, texts):
    with pytest.raises(MoodringError, match="damaged"):
        texts(save("cut.xlsx", workbook(a=TABLE).read_bytes()[:-100]))
