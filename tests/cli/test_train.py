"""`moodring train`, `evaluate` and `compare`, and the labelled data that they read."""

import json
import math
import re
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import moodring
from moodring import datasets
from moodring.cli import main, training_run
from moodring.datasets import DataSet, Example

ROWS = [
    (f"a {word} thing n{n}", label) for n in range(30) for word, label in (("good", "up"), ("bad", "down"))
]
TABLE = "text,label\n" + "".join(f"{text},{label}\n" for text, label in ROWS)
TRAIN = ("train", "in.csv", "-o", "m.moodring", "--family", "svm")
EVALUATE = ("evaluate", "in.csv", "--model", "m.moodring")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run in a folder that holds `in.csv`, and give the exit status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE)

    def run(*arguments, terminal=False):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, *capsys.readouterr()

    return run


def test_train_then_evaluate(run):
    status, out, err = run(*TRAIN, "--task", "mood", "--seed", "3", "--preset", "paper", "--set", "min-df=2")
    assert (status, out) == (0, "")
    assert "Trained svm on 60 texts with 2 labels" in err
    assert "Cross-validated on 60 texts: accuracy 100.0%, macro-F1 100.0% (95% interval 94.0% to" in err
    about = moodring.load("m.moodring").about
    assert (about["seed"], about["settings"]["min_df"], about["settings"]["normalise"]) == (3, 2, False)
    scores = json.loads(run(*EVALUATE, "--beta", "2")[1])
    assert (scores["task"], scores["accuracy"], scores["f1"], scores["beta"]) == ("mood", 1, 1, 2)
    assert scores["confusion"] == [[30, 0], [0, 30]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (
            "text;Up;Down\n" + "".join(f"{t};{int(x == 'up')};{x == 'down'}\n" for t, x in ROWS),
            ["--label", "up, down"],
        ),
        ("".join(json.dumps({"text": t, "label": [x.title()]}) + "\n" for t, x in ROWS), []),
        ("__label__Up __label__Down so so\n" + "".join(f"__label__{x.title()} {t}\n" for t, x in ROWS), []),
    ],
    ids=["flags", "lists", "fasttext"],
)
def test_several_labels_to_a_text(run, content, options):
    Path("data").write_text(content)
    assert run("train", "data", *TRAIN[2:], *options)[0] == 0
    task = moodring.load("m.moodring").task()
    assert (task.labels, task.multi_label) == (("Down", "Up"), True)
    assert json.loads(run("evaluate", "data", *EVALUATE[2:], *options)[1])["f1"] > 0.95


def test_label_column_may_have_a_comma_in_its_name(run):
    Path("in.csv").write_text(TABLE.replace("label", '"up, or down"'))
    assert run(*TRAIN, "--label", "up, or down")[0] == 0


def test_blank_labels_are_left_out_only_when_asked(run):
    Path("in.csv").write_text(TABLE + "not labelled yet, \n")
    status, _, err = run(*TRAIN)
    assert status == 2
    assert "data row 61" in err
    status, _, err = run(*TRAIN, "--skip-bad")
    assert status == 0
    assert "Left out 1 row with a blank label" in err


def test_spreadsheets_empty_rows_do_not_stop_it(run):
    Path("in.csv").write_text(TABLE + ",\n,\n")
    assert run(*TRAIN)[0] == 0
    assert moodring.load("m.moodring").about["texts"] == 60


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*TRAIN, "--label", "topic"), "no column 'topic'"),
        ((*TRAIN, "--label", "text"), "both the messages and the labels"),
        ((*TRAIN, "--label", "label,label2"), "no column 'label2'"),
        ((*TRAIN, "--set", "ngrams"), "KEY=VALUE"),
        ((*TRAIN, "--set", "seed=1"), "no setting 'seed'"),
        ((*TRAIN, "--family", "forest"), "no family 'forest'"),
        ((*TRAIN, "-o", "in.csv"), "also the input"),
        ((*TRAIN, "-o", "absent/m"), "cannot write absent"),
        ((*TRAIN, "-o", "."), "not a regular file"),
        (("train", "tweeteval/ironie", *TRAIN[2:]), "did you mean tweeteval/irony"),
        (("train", "tweeteval/irony", *TRAIN[2:], "--label", "x"), "do not apply"),
        (("evaluate", "in.csv", "--split", "test"), "--split is for data sets"),
        (("evaluate", "in.csv"), "has no label"),
        (("compare", "in.csv", "--families", "svm,forest"), "no family 'forest'"),
        (("compare", "in.csv", "--families", "svm", "-o", "out.csv"), "ends in .html"),
    ],
)
def test_mistake_is_named_before_any_training(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert message in err
    assert "Training" not in err
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
    assert Path("in.csv").read_text() == TABLE


def test_label_columns_that_are_not_flags_are_named(run):
    Path("in.csv").write_text("text,a,b\nhello there,0,1\ngood bye,2,0\n")
    assert "'a' has '2' in data row 2" in run(*TRAIN, "--label", "a,b")[2]


def test_flags_may_be_numbers_booleans_or_words_and_a_gap_is_a_blank_label(run):
    flags = {
        "anger": [1.0, 0.0, math.nan, 0.0],
        "joy": [False, True, True, None],
        "fear": ["No", " YES", "no", ""],
    }
    pq.write_table(pa.table({"text": ["so angry", "yay", "well", "then"], **flags}), "in.parquet")
    arguments = ("evaluate", "in.parquet", "--label", "anger,joy,fear")
    assert "blank in 2 rows of 4, first in data row 3" in run(*arguments)[2]
    scores = json.loads(run(*arguments, "--skip-bad")[1])
    assert scores["texts"] == 2
    assert {label: each["support"] for label, each in scores["per_label"].items()} == dict.fromkeys(flags, 1)


def test_interruption_saves_the_checkpoint_but_replaces_no_file(run, monkeypatch):
    def interrupt(_, update):
        if update.scores:
            raise KeyboardInterrupt

    monkeypatch.setattr(training_run._Lines, "__call__", interrupt)
    assert run(*TRAIN)[0] == 130
    assert moodring.load("m.moodring").about["interrupted"]
    Path("m.moodring").write_text("an earlier model")
    assert "Wrote m-interrupted.moodring" in run(*TRAIN)[2]
    assert Path("m.moodring").read_text() == "an earlier model"


def test_terminal_gets_tables_in_which_labels_stay_text(run):
    Path("in.csv").write_text(TABLE.replace(",up", ",[red]\x1b[2J"))
    run(*TRAIN)
    out = run(*EVALUATE, "--beta", "0.5", terminal=True)[1]
    assert all(part in out for part in ("macro F0.5", "95% interval", "true \\ predicted", "[red]\ufffd[2J"))
    assert json.loads(run(*EVALUATE, "--json", terminal=True)[1])["accuracy"] == 1


def test_matrix_too_wide_for_the_terminal_gives_way_to_the_commonest_mistakes(run):
    Path("in.csv").write_text(TABLE.replace(",up", "," + "up" * 100))
    run(*TRAIN)
    assert "most often taken for" in run(*EVALUATE, terminal=True)[1]


def test_data_set_by_name_leaves_out_the_emoji_that_the_model_lacks(run, monkeypatch):
    def read(split):
        yield from (Example(text, ("❤️" if label == "up" else "😢",)) for text, label in ROWS)
        yield from [Example("a zebra", ("🦓",))] * (split == "test")

    monkeypatch.setitem(datasets.CATALOGUE, "mini", DataSet(read, "emoji", "nobody"))
    monkeypatch.setattr(datasets, "unprotected", lambda examples, keys: examples)
    assert run("train", "mini", *TRAIN[2:])[0] == 0
    _, out, err = run("evaluate", "mini", *EVALUATE[2:])
    assert "Left out 1 of 61 tweets" in err
    assert [json.loads(out)[name] for name in ("texts", "left_out", "accuracy")] == [60, 1, 1]
    assert json.loads(run("evaluate", "mini", *EVALUATE[2:], "--split", "validation")[1])["left_out"] == 0


def test_compare_prints_a_record_for_each_family_and_writes_an_offline_page(run):
    label = "</text><script>alert(1)</script>\x01"
    Path("<b>.csv").write_text(TABLE.replace(",up", f",{label}").replace(",down", ",constructor"))
    status, out, err = run("compare", "<b>.csv", "--families", "svm, cnn", "-o", "out.html")
    assert status == 0
    records = list(map(json.loads, out.splitlines()))
    assert {record["family"] for record in records} == {"svm", "cnn"}
    for record in records:
        assert (record["trained_on"], record["texts"], record["f1"]) == (48, 12, 1)
        assert min(record[name] for name in ("training_seconds", "messages_per_second", "size_bytes")) > 0
    page = Path("out.html").read_text("utf-8")
    assert not re.search("<script|<b>|https?:", page)
    assert "&lt;/text&gt;&lt;script&gt;" in page and "constructor" in page
    assert re.search("Pick (svm|cnn)", page)[0] in err


def test_compare_shows_a_table_on_a_terminal(run):
    out = run("compare", "in.csv", "--families", "svm", terminal=True)[1]
    assert re.search(r"svm +100\.0 +100\.0 to 100\.0", out)
