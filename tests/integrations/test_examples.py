"""The examples in the docs, run as they are written."""

import re
from pathlib import Path

import polars as pl
import pyarrow as pa
import pytest

import moodring

DOCS = Path(__file__).parents[2] / "docs"
MESSAGES = {"id": [7, 8, 9], "text": ["I love this, thank you!", None, "this is awful, I hate it"]}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(page, heading, **replaced):
    """The page's opening, then one section. A `py` block shows another library's call, and is not run."""
    opening, *sections = (DOCS / page).read_text(encoding="utf-8").split("\n## ")
    [section] = [each for each in sections if each.startswith(heading)]
    names = {}
    for part in (opening, section):
        for code in re.findall(r"```python\n(.*?)```", part, re.DOTALL):
            exec(code, names)
        names.update(replaced)
    return names


def expected(prefix=""):
    answers = moodring.load().predict(MESSAGES["text"]).to_pydict()
    return MESSAGES | {prefix + name: values for name, values in answers.items()}


def test_pandas_keeps_an_index_that_is_unsorted_and_repeats():
    scored = run("data-frames.md", "pandas")["scored"]
    assert scored.index.tolist() == ["b", "a", "a"]
    assert pa.Table.from_pandas(scored, preserve_index=False).to_pydict() == expected("mood_")


def test_polars_eager_and_lazy():
    assert run("data-frames.md", "Polars")["scored"].to_dict(as_series=False) == expected()
    assert pl.read_parquet("scored.parquet").to_dict(as_series=False) == expected()


def test_duckdb():
    assert pa.table(run("data-frames.md", "DuckDB")["scored"]).to_pydict() == expected()


def test_duckdb_keeps_both_columns_of_one_name():
    scored = run("data-frames.md", "DuckDB", messages=MESSAGES | {"status": ["a", "b", "c"]})["scored"]
    assert [row[2:4] for row in scored.fetchall()] == [("a", "ok"), ("b", "missing"), ("c", "ok")]


def test_hugging_face_datasets():
    assert run("data-frames.md", "Hugging Face")["scored"].to_dict() == expected()


@pytest.mark.parametrize(
    ("heading", "taken"),
    [("pandas", "mood_sentiment"), ("Polars", "sentiment"), ("Hugging Face", "sentiment")],
)
def test_clash_of_names_is_an_error(heading, taken):
    with pytest.raises((ValueError, pl.exceptions.DuplicateError), match=taken):
        run("data-frames.md", heading, messages=MESSAGES | {taken: ["a", "b", "c"]})


def test_scikit_learn():
    assert run("data-frames.md", "scikit-learn")["probabilities"].argmax() == 1
    assert moodring.load("tickets.moodring").predict_one("refund")["label"].label == "billing"


def test_coming_from_word_lists():
    vader, blob = run("migrating.md", "VADER"), run("migrating.md", "TextBlob")
    assert vader["label"] == "positive"
    assert vader["polarity"] == pytest.approx(blob["polarities"][0], abs=1e-6)
    assert blob["polarities"][1] < 0


def test_coming_from_fasttext():
    assert run("migrating.md", "fastText")["table"]["label"].to_pylist() == ["shipping"]


def test_coming_from_a_pipeline():
    assert [each["label"] for each in run("migrating.md", "A transformers")["results"]] == [
        "positive",
        "negative",
    ]
