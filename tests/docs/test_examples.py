"""The examples in the README and the docs run as they are written, and give what their pages say."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl
import pyarrow as pa
import pytest
import typer

import moodring
from tests.docs.following import Reader
from tests.docs.pages import OPENING, PAGES, Block, blocks

ELSEWHERE = {"spark.md"}  # in tests/integrations/spark, which has the session
MESSAGES = {"id": [7, 8, 9], "text": ["I love this, thank you!", None, "this is awful, I hate it"]}


class Followed(NamedTuple):
    folder: Path
    names: dict[str, dict]  # as they are at the end of each section
    printed: dict[str, str]


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    @cache
    def followed(page):
        done = Followed(tmp_path_factory.mktemp("page"), {}, defaultdict(str))
        with Reader(done.folder) as reader:
            for block in blocks(page):
                done.printed[block.heading] += reader.follow(block)
                done.names[block.heading] = dict(reader.names)
        return done

    return followed


@pytest.fixture
def scored_with(tmp_path):
    """One section on data frames, on messages with another column."""

    def scored_with(heading, column):
        with Reader(tmp_path) as reader:
            reader.names |= {"model": moodring.load(), "messages": MESSAGES | {column: ["a", "b", "c"]}}
            reader.follow(next(block for block in blocks("data-frames.md") if block.heading == heading))
        return reader.names["scored"]

    return scored_with


def expected(prefix=""):
    answers = moodring.load().predict(MESSAGES["text"]).to_pydict()
    return MESSAGES | {prefix + name: values for name, values in answers.items()}


@pytest.mark.parametrize("page", [page for page in PAGES if any(blocks(page)) and page not in ELSEWHERE])
def test_every_example_runs(followed, page):
    assert followed(page).names


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "print(1 + 1)  # 3"),
        ("sh", "moodring predict messages.csv --colour"),
        ("sh", "moodring predict messages.csv --model never-trained.moodring"),
        ("sh", 'pip install ".[training]"'),
        ("sh", "make everything"),
        ("sh", "docker run moodring --processes 2"),
        ("sh", "python -m benchmarks.absent"),
        ("sh", "python -m benchmarks.distill --split train"),
        ("sh", "ls"),
    ],
)
def test_wrong_example_is_caught(tmp_path, language, code):
    with Reader(tmp_path) as reader, pytest.raises((AssertionError, SystemExit, typer.TyperException)):
        reader.follow(Block(OPENING, language, code))


def test_library(followed):
    names = followed("library.md").names[OPENING]
    assert names["table"]["sentiment"].to_pylist() == ["positive", None, "negative"]
    assert (names["why"].label, names["result"].f1) == ("attack", 1)


def test_server_answers_the_request(followed):
    results = json.loads(followed("server.md").printed[OPENING])["results"]
    assert [(row["status"], row["sentiment"]) for row in results] == [("ok", "positive"), ("missing", None)]


def test_pandas_keeps_an_index_that_is_unsorted_and_repeats(followed):
    scored = followed("data-frames.md").names["pandas"]["scored"]
    assert scored.index.tolist() == ["b", "a", "a"]
    assert pa.Table.from_pandas(scored, preserve_index=False).to_pydict() == expected("mood_")


def test_polars_eager_and_lazy(followed):
    page = followed("data-frames.md")
    assert page.names["Polars"]["scored"].to_dict(as_series=False) == expected()
    assert pl.read_parquet(page.folder / "scored.parquet").to_dict(as_series=False) == expected()


def test_duckdb(followed):
    assert pa.table(followed("data-frames.md").names["DuckDB"]["scored"]).to_pydict() == expected()


def test_duckdb_keeps_both_columns_of_one_name(scored_with):
    rows = scored_with("DuckDB", "status").fetchall()
    assert [row[2:4] for row in rows] == [("a", "ok"), ("b", "missing"), ("c", "ok")]


def test_hugging_face_datasets(followed):
    assert followed("data-frames.md").names["Hugging Face `datasets`"]["scored"].to_dict() == expected()


@pytest.mark.parametrize(
    ("heading", "taken"),
    [("pandas", "mood_sentiment"), ("Polars", "sentiment"), ("Hugging Face `datasets`", "sentiment")],
)
def test_clash_of_names_is_an_error(scored_with, heading, taken):
    with pytest.raises((ValueError, pl.exceptions.DuplicateError), match=taken):
        scored_with(heading, taken)


def test_scikit_learn(followed):
    page = followed("data-frames.md")
    assert page.names["scikit-learn"]["probabilities"].argmax() == 1
    assert moodring.load(page.folder / "tickets.moodring").predict_one("refund")["label"].label == "billing"


def test_coming_from_word_lists(followed):
    vader, blob = (followed("migrating.md").names[heading] for heading in ("VADER", "TextBlob"))
    assert (vader["label"], list(vader["scores"])) == ("positive", ["negative", "neutral", "positive"])
    assert vader["polarity"] == pytest.approx(blob["polarities"][0], abs=1e-6)
    assert blob["polarities"][1] < 0


def test_coming_from_fasttext(followed):
    table = followed("migrating.md").names["fastText"]["table"]
    assert table.column_names == ["status", "label", "label_confidence"]
    assert table["label"].to_pylist() == ["shipping"]


def test_coming_from_a_pipeline(followed):
    results = followed("migrating.md").names["A transformers pipeline"]["results"]
    assert [each["label"] for each in results] == ["positive", "negative"]
