"""The fasttext family against the library that trains it."""

import fasttext
import numpy as np
import pytest

import moodring
from moodring.families.fasttext.scorer import FastTextScorer

TEXTS = [f"{word} thing number {n}" for n in range(20) for word in ("lovely", "awful", "middling")]
LABELS = ["a", "b", "c"] * 20
SMALL = {"buckets": 1000, "epochs": 50}


@pytest.mark.parametrize("dimensions", [2, 16])  # fewer than the labels, and more
def test_scores_are_the_librarys_own(monkeypatch, dimensions):
    made, train = [], fasttext.train_supervised
    monkeypatch.setattr(fasttext, "train_supervised", lambda *a, **k: made.append(train(*a, **k)) or made[-1])
    model = moodring.train(TEXTS, LABELS, "fasttext", calibrate=False, dimensions=dimensions, **SMALL)
    for text in ("lovely thing", "awfully ünseen words"):
        names, scores = made[-1].predict(text, k=-1)
        ours = model.predict_one(text)["label"].scores
        np.testing.assert_allclose([ours["abc"[int(name[-1])]] for name in names], scores, atol=1e-4)


def test_text_is_never_read_as_a_label_or_an_end_of_line():
    texts = [f"</s> LABEL0 __label__0 &#76;ABEL1\n{text}" for text in TEXTS]
    model = moodring.train(texts, LABELS, "fasttext", buckets=1000)
    assert model.predict(texts)["label"].to_pylist() == LABELS


def test_divergence_names_the_cure():
    with pytest.raises(moodring.MoodringError, match="lower learning_rate"):
        moodring.train(TEXTS, LABELS, "fasttext", learning_rate=1e8, **SMALL)


def test_ngrams_without_buckets_are_refused_before_the_library_divides_by_zero():
    settings, tensors = moodring.train(TEXTS, LABELS, "fasttext", **SMALL).scorer.export()
    settings["ngrams"]["buckets"], tensors["vectors"] = 0, tensors["vectors"][:-1000]
    with pytest.raises(ValueError, match="out of range"):
        FastTextScorer.restore(settings, tensors, 3)
