import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import moodring

TEXTS = [
    "I love this so much",
    None,
    "worst day ever 😡",
    "",
    "the bus leaves at nine",
    "you are a stupid idiot",
] * 3


@pytest.fixture(scope="module")
def model():
    return moodring.load()


def test_columns_follow_the_contract(model):
    tasks = ["sentiment", "emotion", "abuse", "emoji"]
    expected = ["status", *(task + end for task in tasks for end in ("", "_confidence")), "polarity"]
    assert model.predict([]).column_names == model.predict(TEXTS).column_names == expected
    row = model.predict(TEXTS, tasks=["emoji20", "sentiment"], scores=True).to_pylist()[0]
    assert row["polarity"] == pytest.approx(row["sentiment_positive"] - row["sentiment_negative"], abs=1e-6)
    assert sum(row[f"emoji20_{label}"] for label in model.tasks["emoji20"].labels) == pytest.approx(
        1, abs=1e-5
    )
    assert "abuse" not in row


def test_blank_message_is_empty_not_neutral(model):
    blanks = [None, float("nan"), pd.NA, np.float32("nan"), "", " \n", "\u200b\ufe0f", "&nbsp;", "\ud83c"]
    for repeats in (1, 5):
        rows = model.predict(blanks * repeats, scores=True).to_pylist()
        assert [row.pop("status") for row in rows] == (["missing"] * 4 + ["empty"] * 5) * repeats
        assert {value for row in rows for value in row.values()} == {None}
    one = model.predict_one(" ")
    assert (one.status, one["abuse"].label, one["abuse"].labels, one["abuse"].scores) == (
        "empty",
        None,
        [],
        {},
    )


@pytest.mark.parametrize(
    "wrap",
    [
        tuple,
        iter,
        lambda texts: np.array(texts, object),
        lambda texts: np.array(texts, np.dtypes.StringDType(na_object=None)),
        pd.Series,
        lambda texts: pd.Series(texts, dtype=object),
        lambda texts: pd.Series(texts, dtype="category"),
        pl.Series,
        lambda texts: pl.Series(texts, dtype=pl.Categorical),
        lambda texts: pa.array(["skipped", None, "x", *texts]).slice(3),
        lambda texts: pa.array(texts, pa.large_string()),
        lambda texts: pa.array(texts, pa.string_view()),
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.chunked_array([texts[:1], [], texts[1:]], pa.string()),
    ],
)
def test_every_kind_of_column_gives_the_same_table(model, wrap):
    table = model.predict(wrap(TEXTS), scores=True)
    table.validate(full=True)
    assert table.equals(model.predict(TEXTS, scores=True))


def test_a_column_of_nothing_is_missing(model):
    for column in (pa.nulls(20), pd.Series([np.nan] * 20), [None] * 20):
        assert model.predict(column)["status"].to_pylist() == ["missing"] * 20


@pytest.mark.parametrize(
    "texts",
    [
        "one text",
        [1],
        ["a"] * 20 + [b"bytes"],
        ["a"] * 20 + [2.5],
        pa.array([1]),
        pd.DataFrame({"text": ["a"]}),
        {"a": 1},
    ],
)
def test_what_is_not_texts_is_a_type_error(model, texts):
    with pytest.raises(TypeError, match="predict"):
        model.predict(texts)


def test_mistaken_arguments_are_named(model):
    with pytest.raises(ValueError, match="no task 'mood': choose from sentiment"):
        model.predict(TEXTS, tasks=["mood"])
    with pytest.raises(ValueError, match="threads"):
        model.predict(TEXTS, threads=0)


def test_a_result_depends_on_its_text_alone(model):
    distinct = [*TEXTS[:6], "so good, " * 100, "half an emoji \ud83d", "long " * 120_000]
    alone = [model.predict([text], scores=True) for text in distinct]
    order = np.append(np.random.default_rng(0).integers(len(distinct) - 1, size=13_000), [8, 0, 8, 8, 1])
    for threads in (1, 3):
        table = model.predict([distinct[row] for row in order], scores=True, threads=threads)
        assert table.equals(pa.concat_tables(alone).take(order))


def test_predict_one_agrees_with_predict(model):
    for text, row in zip(TEXTS, model.predict(TEXTS, scores=True).to_pylist(), strict=True):
        one = model.predict_one(text)
        assert one.row() == model.predict([text]).to_pylist()[0]
        for task, answer in one.items():
            assert (answer.label, answer.confidence) == (row[task], row[f"{task}_confidence"])
            assert all(score == row[f"{task}_{label}"] for label, score in answer.scores.items())
    assert model.predict_one(TEXTS[5])["abuse"].labels[:2] == ["offensive", "attack"]


def _predict_into(queue):
    queue.put(moodring.load().predict(TEXTS * 500, threads=2).slice(0, len(TEXTS)).to_pylist())


def test_a_model_survives_pickle_threads_and_fork(model):
    expected = model.predict(TEXTS * 500, threads=2).slice(0, len(TEXTS))
    assert pickle.loads(pickle.dumps(model)).predict(TEXTS).equals(expected)
    with ThreadPoolExecutor(8) as pool:
        assert all(table.equals(expected) for table in pool.map(model.predict, [TEXTS] * 200))
    context = multiprocessing.get_context("fork")
    queue = context.Queue()
    context.Process(target=_predict_into, args=(queue,)).start()
    assert queue.get(timeout=120) == expected.to_pylist()


def test_predicting_imports_nothing_for_training():
    script = "import moodring, sys; moodring.load().predict(['hi']); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "moodring.engine.kernel" in modules
    assert not {"torch", "gensim", "pooch", "moodring.training"} & set(modules)
