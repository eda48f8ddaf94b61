"""A report as a workbook."""

import openpyxl
import pyarrow as pa
import pytest


@pytest.fixture
def opened(tmp_path):
    def opened(report):
        report.save(tmp_path / "out.xlsx")
        return openpyxl.load_workbook(tmp_path / "out.xlsx")

    return opened


def rows(sheet):
    names, *values = sheet.values
    return [dict(zip(names, row, strict=True)) for row in values]


def test_each_summary_is_a_sheet_with_filters(opened, week):
    book = opened(week)
    assert {"Summary", "Topics", "Answer first", "Periods", "Groups", "Groups by period"} < set(
        book.sheetnames
    )
    assert all(sheet.auto_filter.ref == sheet.dimensions for sheet in book)
    first = rows(book["Topics"])[0]
    assert (first["topic"], first["messages"], first["mood"], first["trend"]) == (
        "parcels",
        44,
        -100,
        "rising",
    )
    assert any("The worst day was 6 Mar 2024" in row["finding"] for row in rows(book["Summary"]))
    messages = rows(book["Messages"])
    assert sum(row["group"] == "south" and "parcels" in (row["topics"] or "") for row in messages) == 36


def test_users_text_stays_text(opened, report_of):
    book = opened(report_of(author=["=1+1", "<r>a</r>"], text=["=attack()", "😀" * 40_000]))
    assert not [cell for sheet in book for row in sheet.rows for cell in row if cell.data_type == "f"]
    assert [row["author"] for row in rows(book["Messages"])] == ["=1+1", "<r>a</r>"]


def test_long_input_is_cut_and_says_so(opened, week, monkeypatch, caplog):
    monkeypatch.setattr("moodring.report.workbook.MOST_MESSAGES", 10)
    book = opened(week)
    assert len(rows(book["Messages"])) == 10
    assert "the first 10 of 114" in caplog.text and "the first 10" in rows(book["Summary"])[-1]["finding"]


def test_no_messages_still_make_a_workbook(opened, report_of):
    assert rows(opened(report_of(text=pa.array([], pa.string())))["Messages"]) == []
