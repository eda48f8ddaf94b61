"""`moodring predict`, in this process."""

import csv
import io
import json
import sys

import pytest

import moodring
from moodring.cli import main

TEXTS = ["I love this, it is wonderful", "", "what a horrible, miserable day"]
TABLE = 'id,Comment\n007,"I love this, it is wonderful"\n008,\n009,"what a horrible, miserable day"\n'


@pytest.fixture
def predict(tmp_path, monkeypatch, capsys):
    """Run in a folder that holds `in.csv`, and give the exit status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TABLE)

    def predict(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["predict", *arguments])
        return stop.value.code, *capsys.readouterr()

    return predict


def records(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("extension", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_table_keeps_its_cells_and_gains_the_models_answers(predict, extension):
    status, out, err = predict("in.csv", "-o", f"out.{extension}")
    assert (status, out) == (0, "")
    assert "column 'Comment'" in err
    expected = moodring.load().predict(TEXTS)
    (found,) = moodring.read(f"out.{extension}")
    assert found.schema.names == ["id", "Comment", *expected.schema.names]
    assert found["id"].to_pylist() == ["007", "008", "009"]
    assert found["Comment"].to_pylist() == TEXTS
    assert found["status"].to_pylist() == ["ok", "empty", "ok"]
    assert [label or None for label in found["sentiment"].to_pylist()] == expected["sentiment"].to_pylist()
    assert float(found["polarity"][0].as_py()) == pytest.approx(expected["polarity"][0].as_py())


@pytest.mark.parametrize("threads", ["1", "2"])
def test_rows_stay_in_order_over_many_batches(predict, tmp_path, monkeypatch, threads):
    monkeypatch.setattr("moodring.files.limits.BATCH_ROWS", 7)
    (tmp_path / "many.txt").write_text("\n".join(TEXTS * 20))
    found = records(predict("many.txt", "--threads", threads)[1])
    assert [row["polarity"] for row in found] == pytest.approx(
        moodring.load().predict(TEXTS)["polarity"].to_pylist() * 20
    )


def test_texts_tasks_and_scores(predict):
    _, out, _ = predict("--text", TEXTS[0], "--text", "caf\udce9", "--tasks", "sentiment, abuse", "--scores")
    expected = moodring.load().predict([], tasks=["sentiment", "abuse"], scores=True)
    assert [row["text"] for row in records(out)] == [TEXTS[0], "caf\ufffd"]
    assert list(records(out)[0]) == ["text", *expected.schema.names]


@pytest.mark.parametrize("arguments", [["-"], []])
def test_stdin(predict, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TABLE.encode())))
    assert [row["id"] for row in records(predict(*arguments)[1])] == ["007", "008", "009"]


def test_no_input_column_is_replaced(predict, tmp_path):
    (tmp_path / "in.csv").write_text("text,Sentiment\nI love this,mine\n")
    _, _, err = predict("in.csv", "-o", "once.csv")
    (row,) = csv.DictReader((tmp_path / "once.csv").read_text("utf-8").splitlines())
    assert (row["Sentiment"], row["moodring_status"]) == ("mine", "ok")
    assert "moodring_" in err
    status, _, err = predict("once.csv")
    assert status == 2
    assert "--prefix" in err
    assert (
        records(predict("once.csv", "--prefix", "new_")[1])[0]["new_sentiment"] == row["moodring_sentiment"]
    )


def test_careful_model_is_asked(predict, tmp_path, monkeypatch):
    pytest.importorskip("tests.tiny_careful").install(tmp_path, monkeypatch)
    (row,) = records(predict("--text", "a bad day", "--careful")[1])
    assert (
        row["sentiment"]
        == moodring.load(careful=True).predict_one("a bad day")["sentiment"].label
        == "positive"
    )


def test_unclear_first_row_is_asked_about(predict, tmp_path):
    (tmp_path / "in.csv").write_text("ann,thanks\nbob,I hate it so much\ncy,it was fine really\n")
    status, _, err = predict("in.csv")
    assert (status, "--no-header" in err) == (2, True)
    assert [len(records(predict("in.csv", option)[1])) for option in ("--header", "--no-header")] == [2, 3]


def test_formulas_are_guarded_unless_exact(predict, tmp_path):
    assert "1 cell" in predict("--text", "=1+1", "-o", "safe.csv")[2]
    predict("--text", "=1+1", "-o", "exact.csv", "--exact")
    assert "\n'=1+1," in (tmp_path / "safe.csv").read_text("utf-8")
    assert "\n=1+1," in (tmp_path / "exact.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "absent.csv"),
        (["in.csv", "--column", "body"], "'id', 'Comment'"),
        (["in.csv", "--tasks", "mood"], "mood"),
        (["in.csv", "--model", "in.csv"], "in.csv"),
        (["in.csv", "--text", "hi"], "not both"),
        (["in.csv", "--threads", "0"], "--threads"),
        (["in.csv", "--colour"], "--colour"),
        (["in.csv", "-o", "out.pdf"], ".xlsx"),
        (["in.csv", "-o", "nowhere/out.csv"], "no folder"),
        (["in.csv", "-o", "./in.csv"], "never overwritten"),
        (["in.csv", "-o", "link.csv"], "never overwritten"),
        ([".", "-o", "in.csv"], "never overwritten"),
        (["\x1b[2Jabsent"], "absent"),
    ],
)
def test_mistake_gets_a_short_message_and_changes_nothing(predict, tmp_path, arguments, cause):
    (tmp_path / "link.csv").symlink_to("in.csv")
    status, out, err = predict(*arguments)
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[-1]
    assert len(err.splitlines()) <= 2
    assert "\x1b" not in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "in.csv": TABLE,
        "link.csv": TABLE,
    }


def test_file_on_stdin_is_not_overwritten(predict, tmp_path, monkeypatch):
    with (tmp_path / "in.csv").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert predict("-", "-o", "in.csv")[0] == 2
    assert (tmp_path / "in.csv").read_text() == TABLE


def test_late_malformed_row_leaves_the_old_output(predict, tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n" + "1,fine and dandy\n" * 150_000 + "2,too,many\n")
    (tmp_path / "out.csv").write_text("before")
    status, _, err = predict("in.csv", "-o", "out.csv")
    assert (status, (tmp_path / "out.csv").read_text()) == (2, "before")
    assert "line 150002" in err
    assert "Skipped 1 malformed record" in predict("in.csv", "-o", "out.csv", "--skip-bad")[2]


def test_terminal_gets_a_table_with_no_control_codes(predict, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("COLUMNS", "160")
    _, out, _ = predict("--text", "I love this [red]:tada: \x1b]0;x\x07\x9b\u202e", "--text", " ", "--scores")
    assert "[red]:tada:" in out
    assert all(word in out for word in ("sentiment", "positive", "neutral", "empty"))
    assert not set(out) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    ("options", "status"), [([], "unsupported_language"), (["--no-check-language"], "ok")]
)
def test_another_language_is_declined_unless_the_check_is_off(predict, options, status):
    (row,) = records(predict("--text", "спасибо", *options)[1])
    assert (row["status"], row["sentiment"] is None) == (status, status != "ok")
