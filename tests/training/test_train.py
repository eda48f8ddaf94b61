"""`moodring.train`: labels, bad input, validation, refitting and interruption."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import moodring
from moodring import MoodringError

TEXTS = [f"{word} thing n{n}" for n in range(25) for word in ("good", "bad")]
LABELS = ["up", "down"] * 25

train = partial(moodring.train, family="svm")


@pytest.mark.parametrize("column", [tuple, iter, np.array, pd.Series, pl.Series, pa.array])
def test_takes_any_column(column):
    model = train(column(TEXTS), column(LABELS), task="mood")
    assert model.predict(["good", "bad"])["mood"].to_pylist() == ["up", "down"]


def test_numbers_are_labels_in_their_own_order():
    assert train(TEXTS, [10, 2.0] * 25).task().labels == ("2", "10")


def test_labels_that_differ_by_case_or_spaces_are_one_and_it_says_so(caplog):
    model = train(TEXTS, ["Very  Good", " down ", *["very good", "down"] * 24])
    assert model.about["label_counts"] == {"down": 25, "very good": 25}
    assert "'very good', 'Very  Good' as one" in caplog.text


def test_none_among_several_labels_is_no_label():
    model = train(TEXTS, [["praise"], ["None"]] * 24 + [["praise"], []])
    assert model.task().labels == ("praise",)
    assert model.predict(["good thing", "bad thing"])["label"].to_pylist() == ["praise", "none"]


def test_blank_texts_are_left_out_and_counted(caplog):
    model = train([*TEXTS, None, " ", float("nan")], [*LABELS, "up", "other", "up"])
    assert (model.about["texts"], model.task().labels) == (50, ("down", "up"))
    assert "Left out 3 rows" in caplog.text


def test_label_too_rare_to_split_is_trained_on(caplog):
    model = train([*TEXTS, "zebra crossing"], [*LABELS, "rare"])
    assert model.about["label_counts"]["rare"] == 1
    assert "Too rare to split, so trained on but not validated: 'rare'" in caplog.text


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        ([], [], "no labelled texts"),
        (TEXTS, LABELS[1:], "50 texts but 49 labels"),
        (TEXTS, ["up", "UP "] * 25, "only one class, 'up'"),
        (TEXTS, [*LABELS[:-1], " "], "blank label, the first in data row 50"),
        (TEXTS, range(50), "50 different labels"),
        (TEXTS, [[f"{row}-{n}" for n in range(30)] for row in range(50)], "the limit is 1,000"),
        (TEXTS, [[]] * 50, "no text has a label"),
        (TEXTS, [["a", "b"]] * 50, "the same labels"),
        (TEXTS, [[0, 1, 0], [1, 0, 0]] * 25, "rows of 0 and 1"),
        (TEXTS, [[0, 1], [1, 0], [1, 1], [0, 0], [0, 1]] * 10, "rows of 0 and 1"),
        (["", None], ["a", "b"], "every text is missing or blank"),
    ],
)
def test_bad_labels_or_texts_name_the_cause(texts, labels, message):
    with pytest.raises(MoodringError, match=message):
        train(texts, labels)


@pytest.mark.parametrize(
    ("texts", "labels"), [("ab", ["a", "b"]), (["a", 7], ["a", "b"]), (["a", "b"], np.eye(2))]
)
def test_wrong_types_are_refused(texts, labels):
    with pytest.raises(TypeError):
        train(texts, labels)


@pytest.mark.parametrize(
    "options", [{"seed": -1}, {"seed": 0.5}, {"validation": 0.9}, {"validation": "x"}, {"task": "status"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(MoodringError, match=next(iter(options))):
        train(TEXTS, LABELS, **options)


def test_refit_learns_from_the_validation_rows_too():
    model = train(TEXTS, LABELS, validation=0.4)
    assert (model.about["refitted"], model.about["validation"]["texts"]) == (True, 20)
    assert {f"n{n}" for n in range(25)} <= set(model.scorer.features.columns)


def test_few_rows_are_cross_validated_and_no_mistake_is_not_certainty():
    scores = train(TEXTS, LABELS).about["validation"]
    assert (scores["texts"], scores["folds"], scores["f1"]) == (50, 5, 1)
    assert scores["interval"] == pytest.approx([0.929, 1], abs=1e-3)


def test_labels_that_cannot_be_learned_score_about_chance():
    labels = np.random.default_rng(0).permutation(200) % 10
    low, high = train([f"thing n{n}" for n in range(200)], labels).about["validation"]["interval"]
    assert low < high < 0.2


def test_own_validation_texts_are_scored_and_never_trained_on():
    held = ["good zebra", "bad zebra", "good thing", "bad thing"], ["UP", "down", "up", "up"]
    model = train(TEXTS, LABELS, validation=held)
    assert "zebra" not in model.scorer.features.columns
    assert model.about["validation"]["f1"] == moodring.evaluate(model, *held).f1 < 1
    with pytest.raises(MoodringError, match="validation texts' label 'sideways'"):
        train(TEXTS, LABELS, validation=(["so so"], ["sideways"]))


def test_calibration_may_be_left_out():
    assert train(TEXTS, LABELS, calibrate=False).task().scales == (1, 1)
    assert train(TEXTS, LABELS).task().scales[0] > 1


def interrupting(when):
    def progress(update):
        if when(update):
            raise KeyboardInterrupt

    return progress


def test_interruption_before_any_checkpoint_is_a_plain_one():
    with pytest.raises(KeyboardInterrupt) as stop:
        train(TEXTS, LABELS, progress=interrupting(lambda update: True))
    assert not isinstance(stop.value, moodring.TrainingInterrupted)


def test_interrupted_refit_keeps_the_first_fit():
    with pytest.raises(moodring.TrainingInterrupted) as stop:
        train(TEXTS, LABELS, progress=interrupting(lambda update: update.refitting))
    about = stop.value.model.about
    assert (about["texts"], about["refitted"], about["interrupted"]) == (40, False, True)
