"""`moodring distill`."""

import json
import re
import sys
from pathlib import Path

import pytest

import moodring
from moodring.cli import main
from tests import tiny

WORDS = ["good", "bad", "day", "night", "a", "very"]
TEXTS = [f"{first} {second} {third}" for first in WORDS for second in WORDS for third in WORDS[:2]]
DISTILL = ("distill", "a.csv", "b.jsonl", "--teacher", "teacher", "-o", "m.moodring", "--cache", "cache")
QUICK = ("--set", "pretrained=false", "--set", "epochs=1")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS[:30])))
    Path("b.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in [*TEXTS[30:], None]))
    tiny.save_classifier("teacher", WORDS, ["Up", "Down"])

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, *capsys.readouterr()

    return run


def test_files_in_and_a_model_out_with_its_agreement_and_speed_up(run):
    status, out, err = run(*DISTILL, *QUICK, "--task", "mood")
    assert (status, out) == (0, "")
    model = moodring.load("m.moodring")
    agreement = model.about["agreement"]
    assert model.task("mood").labels == ("Up", "Down")
    assert model.about["texts"] + agreement["texts"] == len(TEXTS)
    assert f"on {agreement['texts']} held-out texts: {agreement['share']:.1%}" in err
    assert re.search(r"Speed-up: [\d.,]+×", err)
    assert "Left out 1 row" in err
    assert re.search(r"The cache has (\d+) of \1 answers", run(*DISTILL, *QUICK)[2])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-o", "a.csv"), "also the input"),
        (("-o", "teacher/model.safetensors"), "also the teacher"),
        (("-o", "absent/m"), "cannot write absent"),
        (("--teacher", "a.csv"), "not a moodring model"),
        (("--teacher", "absent.moodring"), "No such model file"),
        (("--teacher", "."), "holds config.json"),
        (("--teacher", "built-in"), "with --task"),
        (("--cache", "a.csv"), "name another with --cache"),
        (("--set", "fragments=-1"), "a whole number from 0 up"),
    ],
)
def test_mistake_is_named_and_nothing_is_written(run, arguments, message):
    status, out, err = run(*DISTILL, *arguments)
    assert (status, out) == (2, "")
    assert message in err
    assert {path.name for path in Path().iterdir()} == {"a.csv", "b.jsonl", "teacher"}


def test_missing_extra_gets_the_line_that_installs_it(run, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("moodring.families.transformer.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert 'pip install "moodring[transformer]"' in run(*DISTILL)[2]


def test_compare_leaves_the_transformer_out_unless_asked(run):
    assert "transformer" not in run("compare", "--help")[1]
