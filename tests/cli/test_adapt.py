"""`moodring adapt`, and the way to it from `moodring train`."""

from pathlib import Path

import pytest

import moodring
from moodring.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("fixes.csv").write_text("text,label\nnice hat kiddo,attack\nkill the stupid goblin,none\n")
    Path("block.txt").write_text("text\r\n\r\nzorblax, indeed\r\n", "utf-16")
    Path("allow.txt").write_text("\ufeffbitch\n", "utf-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, capsys.readouterr().err

    return run


def test_it_takes_everything_at_once_and_prints_its_figures(run):
    Path("empty.txt").touch()
    lists = "--block", "block.txt", "--block", "empty.txt", "--allow", "allow.txt"
    status, err = run("adapt", "fixes.csv", "-o", "m", "--threshold", "hate=0.8", *lists)
    assert status == 0
    assert "Of 2 corrections to abuse, 2 are now answered right" in err and "sentiment 0.0%" in err
    model = moodring.load("m")
    texts = ["nice hat kiddo", "send a text", "zorblax, indeed", "hey bitch"]
    assert model.predict(texts)["abuse"].to_pylist() == ["attack", "offensive", "offensive", "none"]
    assert run("adapt", "--model", "m", "-o", "m", "--threshold", "joy=0.7")[0] == 0
    tasks = moodring.load("m").tasks
    assert (tasks["abuse"].thresholds["hate"], tasks["emotion"].thresholds["joy"]) == (0.8, 0.7)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "m"], "nothing to adapt to"),
        (["-o", "m", "--threshold", "0.8"], "as in attack=0.8"),
        (["-o", "m", "--block", "absent.txt"], "absent.txt"),
        (["-o", "fixes.csv", "fixes.csv"], "also the input"),
        (["-o", "allow.txt", "--allow", "allow.txt"], "also the input"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(run, arguments, message):
    status, err = run("adapt", *arguments)
    assert (status, Path("m").exists()) == (2, False) and message in err


@pytest.mark.parametrize(("labels", "points"), [(("attack", "none"), True), (("up", "down"), False)])
def test_train_points_to_it_for_the_labels_of_a_built_in_task(run, labels, points):
    Path("in.csv").write_text("text,label\n" + "bad day,{}\ngood day,{}\n".format(*labels) * 5)
    status, err = run("train", "in.csv", "-o", "m", "--family", "svm")
    assert (status, "moodring adapt" in err) == (0, points)
