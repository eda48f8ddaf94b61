"""`moodring report`."""

import json
from pathlib import Path

import pytest

import moodring
from moodring.cli import main
from moodring.model.model import BUILT_IN

CHAT = """\
25/03/2024, 09:05 - member_1: I love this, it is wonderful
26/03/2024, 10:00 - member_2: <Media omitted>
27/03/2024, 11:30 - member_2\x1b[2J\x9b: what a horrible, miserable day
"""


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    """Run in a folder that holds `chat.txt`, and give the exit status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("chat.txt").write_text(CHAT, encoding="utf-8")

    def report(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["report", *arguments])
        return stop.value.code, *capsys.readouterr()

    return report


def test_export_needs_no_options_and_the_page_does_not_say_where_it_lay(report, tmp_path):
    assert report(str(tmp_path / "chat.txt"), "-o", "out.html")[:2] == (0, "")
    page = Path("out.html").read_text(encoding="utf-8")
    assert page == moodring.build_report("chat.txt").html()
    assert "member_1" in page and tmp_path.name not in page


def test_json_has_the_figures_and_no_control_code(report):
    status, out, _ = report("chat.txt", "--json", "-o", "out.json")
    figures = json.loads(out)
    assert (status, figures["overall"]["messages"], figures["not_judged"]["empty"]) == (0, 3, 1)
    assert figures["timeline"]["first"] == "2024-03-25T09:05"
    assert out.replace("\n", "").isprintable()
    assert Path("out.json").read_text() == out


def test_workbook_is_written_by_the_period_asked_for(report):
    assert report("chat.txt", "-o", "out.xlsx", "--every", "week")[0] == 0
    (periods,) = moodring.read("out.xlsx", sheet="Periods")
    assert periods["period"].to_pylist() == ["2024-03-25"]


def test_careful_model_makes_a_report(report, tmp_path_factory, monkeypatch):
    pytest.importorskip("tests.tiny_careful").install(tmp_path_factory.mktemp("careful"), monkeypatch)
    status, out, _ = report("chat.txt", "--json", "--careful")
    assert (status, json.loads(out)["overall"]["judged"]) == (0, 2)


def test_skipped_records_are_counted(report):
    Path("in.jsonl").write_text('{"text": "fine"}\n{"text": oops}\n{"text": "good"}\n')
    figures = json.loads(report("in.jsonl", "--json", "--skip-bad")[1])
    assert (figures["overall"]["messages"], figures["malformed"]) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "-o report.html"),
        (["-o", "chat.txt"], "end the name in .html"),
        (["-o", "nowhere/out.html"], "no folder"),
        (["-o", "out.html", "--by", "team"], "no column 'team'"),
        (["-o", "out.html", "--author", "who"], "no column 'who'"),
        (["-o", "out.html", "--every", "year"], "one of hour, day, week, month"),
        (["-o", "out.html", "--topics", str(BUILT_IN)], "not topic"),
        (["-o", "out.html", "--time", "when"], "no column 'when'"),
    ],
)
def test_mistake_is_named_and_writes_nothing(report, tmp_path, arguments, cause):
    status, out, err = report("chat.txt", *arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["chat.txt"]


def test_input_is_never_overwritten(report):
    Path("in.json").write_text(content := '[{"text": "fine"}]')
    assert report("in.json", "-o", "in.json")[0] == 2
    with pytest.raises(moodring.MoodringError, match="never overwritten"):
        moodring.build_report("in.json").save("in.json")
    assert Path("in.json").read_text() == content


@pytest.mark.parametrize(("options", "declined"), [([], 1), (["--no-check-language"], 0)])
def test_another_language_is_counted_apart_unless_the_check_is_off(report, options, declined):
    Path("mixed.csv").write_text("text\nthank you\nспасибо\n", encoding="utf-8")
    figures = json.loads(report("mixed.csv", "--json", *options)[1])
    assert (figures["not_judged"]["unsupported_language"], figures["overall"]["judged"]) == (
        declined,
        2 - declined,
    )
