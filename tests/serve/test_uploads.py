"""`POST /v1/report`."""

import asyncio
import io
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest
import xlsxwriter

import moodring
from moodring.serve import limits, uploads
from moodring.serve.settings import Settings

CHAT = Path(__file__).parents[2] / "examples" / "chat.csv"


@pytest.fixture(autouse=True)
def disk(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


def test_upload_gets_the_commands_report_on_any_loop_and_leaves_nothing(serving, disk, monkeypatch):
    monkeypatch.delattr(asyncio.BaseEventLoop, "subprocess_exec")  # as for several workers on Windows
    with serving(Settings(), loop="asyncio") as server:
        reply = server.ask("/v1/report?name=chat.csv&by=channel&every=week", CHAT.read_bytes())
    assert reply.body.decode() == moodring.build_report(CHAT, by="channel", every="week").html()
    assert not list(disk.iterdir())


def test_stalled_uploads_block_no_report_and_a_name_in_any_script_is_the_title(server, disk, until):
    name = "ग्राहकों की राय & ข้อความ 🎉.csv"
    with ExitStack() as stalled:
        for start in (b"", b"", b"te", b"te"):
            connection = stalled.enter_context(server.connect())
            connection.request("POST", "/v1/report", start, {"Content-Length": "99"})
        until(lambda: len(list(disk.iterdir())) == 4)
        reply = server.ask(f"/v1/report?name={quote(name)}", b"text\nhello there\n")
    assert reply.status == 200 and name.replace("&", "&amp;") in reply.body.decode()
    until(lambda: not list(disk.iterdir()))


def test_uploads_together_are_held_to_a_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_BYTES", 5)
    assert server.ask("/v1/report", b"text\nhello\n").status == 503


def test_client_that_leaves_stops_its_report(server, disk, until, monkeypatch):
    monkeypatch.setattr(uploads, "_COMMAND", ("sleep", "100"))
    with server.connect() as connection:
        connection.request("POST", "/v1/report", b"text\nhello\n")
        (child,) = until(lambda: [each for each in psutil.Process().children() if each.name() == "sleep"])
    until(lambda: not child.is_running() and not list(disk.iterdir()))


def test_details_offer_the_sheets_and_the_columns_whole(server):
    questions = ["What did you like,\nif anything?", "And what should we do better " * 4]
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        for name in ("May", "June"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["id", *questions])
            sheet.write_row(1, 0, [1, "the staff were very kind", "the food came far too late"])
    reply = server.ask("/v1/report?name=survey.xlsx&sheet=June&details=true", content.getvalue())
    assert reply.status == 422 and "--column" in reply.json["detail"]
    assert reply.json["sheets"] == ["May", "June"]
    assert [name.split() for name in reply.json["columns"][1:]] == [name.split() for name in questions]
