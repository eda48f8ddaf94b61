"""A file is recognised, or the user is told what it seems to be."""

import json
from pathlib import Path

import pytest

from moodring import MoodringError

CASES = Path(__file__).parents[3] / "shared" / "cases" / "misread"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.mark.skipif(not CASES.is_dir(), reason="the sample files in ../shared/cases are absent")
@pytest.mark.parametrize("answer", sorted(CASES.glob("*/expected.json")), ids=lambda path: path.parent.name)
def test_sample_file(texts, caplog, answer):
    (path,) = set(answer.parent.iterdir()) - {answer}
    expected = json.loads(answer.read_text("utf-8"))
    try:
        found, said = texts(path), caplog.text
    except MoodringError as error:
        found, said = None, str(error)
    if "says" in expected:
        assert expected["says"] in said.replace(str(path), "")
    elif found is None:
        assert expected["or_says"] in said
    else:
        assert sorted(found) == sorted(expected["texts"])


FOREIGN = {
    "picture": [PNG, b"\xff\xd8\xff\xe0\0\x10JFIF\0\1", '<?xml version="1.0"?>\n<svg width="1"><g/></svg>'],
    "sound": [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"],
    "document": ["%PDF-1.4\n1 0 obj\n", "{\\rtf1\\ansi hello}"],
    "database": [b"SQLite format 3\0\x10\0\1\1"],
    "HTML": [
        "<!DOCTYPE html>\n<p>a,b</p>",
        "<!-- saved -->\n<html>\n<p>hi",
        "<table><tr><td>hi</td></tr></table>",
    ],
    "XML": ['<?xml version="1.0"?>\n<smses count="1"/>', '<messages>\n<message id="1">hi</message>'],
    "subtitles": ["1\n00:00:01,000 --> 00:00:02,000\nHello\n"],
    "mail": ["From: ann@example.com\nTo: bo@example.com\nSubject: Hi\n\nHello\n"],
    "chat": [
        "Ann, [14.03.2024 09:00]\nHello\n\nBo, [14.03.2024 09:01]\nHi\n",
        "Ann — Today at 9:00 AM\nHello\nBo — Today at 9:01 AM\nHi\n",
        "Ann (09:00): Hello\nBo (09:01): Hi\n",
    ],
}


@pytest.mark.parametrize(("kind", "content"), [(kind, each) for kind in FOREIGN for each in FOREIGN[kind]])
def test_other_kinds_of_file_are_named(save, texts, kind, content):
    with pytest.raises(MoodringError, match=f"seems to be .*{kind}"):
        texts(save("file", content))


def test_documents_in_a_zip_or_under_a_tables_name_are_named(save, zipped, texts):
    with pytest.raises(MoodringError, match="seems to be a document"):
        texts(save("a.docx", zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"})))
    with pytest.raises(MoodringError, match="HTML"):
        texts(save("a.zip", zipped({"chat/messages.html": "<html>"})))
    with pytest.raises(MoodringError, match="HTML"):
        texts(save("a.csv", "<html>\n<p>Please, sign in</p>\n"))
    assert texts(save("a.html", "<html>\n"), format="lines") == ["<html>"]


@pytest.mark.parametrize(
    "lines",
    [
        ["BMW makes fine cars", "MZ does not"],
        ["GIF89a is a format", "<3 you"],
        ["<b>so</b> good", "<i>so</i> bad"],
        ["10:30 is too early", "11:00 is fine", "see you at 9:15", "or at 9:45"],
        ["From: me, with love", "to you"],
    ],
)
def test_messages_that_only_resemble_another_kind_are_read(save, texts, lines):
    assert texts(save("a.txt", "\n".join(lines) + "\n")) == lines


@pytest.mark.parametrize(
    ("start", "time"),
    [
        ("[2024-03-05 12:00:00 UTC] ann: ", "2024-03-05T12:00:00Z"),
        ("2024-03-05T13:00:00.5+01:00 <ann> ", "2024-03-05T12:00:00Z"),
        ("2024-03-05 12:00:00,123 INFO ann: ", "2024-03-05T12:00:00"),
        ("2024-03-05 12:00 ann: ", "2024-03-05T12:00:00"),
        ("[2024-03-05 12:00:00] <ann> ", "2024-03-05T12:00:00"),
        ("[2024-03-05 12:00:00] #shop ann: ", "2024-03-05T12:00:00"),
        ("1709640000 ann: ", "2024-03-05T12:00:00Z"),
        ("[0:12:01] ann: ", None),
        ("12:00 <@ann> ", None),
        ("(9:05 PM) ann: ", None),
        ("Mar  5 12:00:00 ann: ", None),
        ("[12:00:00] [Server thread/INFO]: <ann> ", None),
    ],
)
def test_log_is_read_without_its_stamps_and_names(save, posts, start, time):
    log = save("chat.log", f"{start}well: good, then\n{start}two\nlines\n")
    assert posts(log) == [(None, "ann", time, "well: good, then"), (None, "ann", time, "two\nlines")]


def test_events_of_a_log_are_counted(save, texts, caplog):
    caplog.set_level("INFO")
    log = "--- Log opened Tue Mar 05\n12:00 -!- bo has joined\n12:01 <bo> hi\n12:02 <ann> hello\n"
    assert texts(save("irc.log", log)) == ["hi", "hello"]
    assert "Left out 2 events" in caplog.text
