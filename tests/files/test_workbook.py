"""Reading workbooks."""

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


def test_damaged_workbook_is_an_error(workbook, save, texts):
    with pytest.raises(MoodringError, match="damaged"):
        texts(save("cut.xlsx", workbook(a=TABLE).read_bytes()[:-100]))
