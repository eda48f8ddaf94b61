import json
import sys

import pytest

from moodring.cli import main


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["explain", *arguments])
    return stop.value.code, *capsys.readouterr()


def test_a_pipe_gets_a_line_of_json_for_each_task(capsys):
    status, out, _ = run(capsys, "what a wonderful day")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, [line["task"] for line in lines]) == (0, ["sentiment", "emotion", "abuse", "emoji"])
    assert (lines[0]["label"], lines[0]["spans"][0]["text"]) == ("positive", "wonderful")


def test_a_terminal_gets_a_table_without_the_messages_control_codes(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, _ = run(capsys, "you id\x07iot [/bold]", "--task", "abuse")
    assert status == 0
    assert "id\ufffdiot" in out
    assert "\x07" not in out


@pytest.mark.parametrize(
    ("option", "cause"), [("--task", "no task 'nothing'"), ("--model", "No such model file")]
)
def test_a_mistake_is_one_line_and_status_2(capsys, option, cause):
    status, out, err = run(capsys, "hello", option, "nothing")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("options", "status"), [([], "unsupported_language"), (["--no-check-language"], "ok")]
)
def test_another_language_is_declined_unless_the_check_is_off(capsys, options, status):
    why = json.loads(run(capsys, "спасибо", "--task", "abuse", *options)[1])
    assert (why["status"], bool(why["spans"])) == (status, status == "ok")
