"""MoodringClassifier in scikit-learn's tools, and under its estimator checks."""

import pickle
import random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import VotingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_html_repr
from sklearn.utils.estimator_checks import parametrize_with_checks
from sklearn.utils.validation import check_is_fitted, validate_data

import moodring
from moodring.integrations.sklearn import MoodringClassifier

CUES = [("invoice", "refund", "charged"), ("parcel", "courier", "delivery"), ("crash", "error", "frozen")]
FILLER = ("the", "my", "is", "today", "again", "please", "why", "really", "now", "still")


def text_of(topics, draw):
    return " ".join(draw.choices(FILLER, k=4) + [cue for at in topics for cue in draw.sample(CUES[at], 2)])


def examples(classes=("billing", "shipping", "bug"), count=90, seed=0):
    draw, topics = random.Random(seed), [row % 4 % 3 for row in range(count)]  # the first is the commonest
    return [text_of([topic], draw) for topic in topics], np.array(classes)[topics]


def svm(**settings):
    return MoodringClassifier("svm", **settings)


class OfNumbers(MoodringClassifier):
    """scikit-learn's checks feed only numbers, and skip an estimator of text, so this spells them as words.

    The checks on the shape and type of X are then answered here; all the others reach the classifier.
    """

    def fit(self, X, y):
        return super().fit(self.spelled(X, reset=True), y)

    def predict(self, X):
        check_is_fitted(self)
        return super().predict(self.spelled(X))

    def predict_proba(self, X):
        check_is_fitted(self)
        return super().predict_proba(self.spelled(X))

    def spelled(self, X, reset=False):
        if isinstance(X, list) and isinstance(X[0], str):
            return X
        rows = np.round(validate_data(self, X, reset=reset, ensure_all_finite=False) * 3)
        return [" ".join(f"f{at}v{abs(v):.0f}{'n' * int(v < 0)}" for at, v in enumerate(row)) for row in rows]

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.one_d_array, tags.input_tags.string = True, False, False
        return tags


@parametrize_with_checks([OfNumbers("svm", characters=0)])
def test_estimator_check(estimator, check):
    check(estimator)


def test_default_family_learns_and_gives_probabilities():
    fitted, (texts, labels) = MoodringClassifier(epochs=5).fit(*examples()), examples(seed=1)
    scores = fitted.predict_proba(texts)
    assert fitted.model_.family == "fast"
    assert fitted.score(texts, labels) > 0.9
    np.testing.assert_allclose(scores.sum(axis=1), 1, rtol=1e-12)
    assert (fitted.classes_[scores.argmax(axis=1)] == fitted.predict(texts)).all()
    assert (pickle.loads(pickle.dumps(fitted)).predict_proba(texts) == scores).all()


@pytest.mark.parametrize(
    "classes",
    [
        (10, 2, -1),
        (2.0, 1.0, 0.0),
        ("a", "A", " a"),
        ("", "none", "confidence"),
        ("10", "9", "😀"),
        (True, False, False),
    ],
)
def test_classes_come_back_as_they_were_given(classes):
    texts, labels = examples(classes)
    fitted = svm().fit(texts, labels)
    assert fitted.predict(texts).dtype == labels.dtype
    assert (fitted.predict(texts) == labels).all()
    assert (fitted.classes_[fitted.predict_proba(texts).argmax(axis=1)] == labels).all()


def test_grid_search_reaches_a_familys_settings_through_a_pipeline():
    texts, labels = examples()
    frame = pd.DataFrame({"id": range(len(texts)), "text": texts})
    pipeline = make_pipeline(make_column_transformer(("passthrough", ["text"])), svm(ngrams=1))
    grid = {"moodringclassifier__cost": [0.25, 2.0]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", error_score="raise").fit(
        frame, labels
    )
    settings = search.best_estimator_[-1].model_.about["settings"]
    assert (settings["ngrams"], settings["cost"]) == (1, search.best_params_["moodringclassifier__cost"])
    assert "ngrams=1" in repr(pipeline[-1])
    assert "ngrams" in estimator_html_repr(search.best_estimator_)


def test_cross_validates_and_votes_beside_other_estimators():
    peer = make_pipeline(TfidfVectorizer(), LogisticRegression())
    vote = VotingClassifier([("ours", svm()), ("peer", peer)], voting="soft")
    assert cross_val_score(vote, *examples(), cv=3, error_score="raise").min() > 0.9


def test_setting_a_parameter_leaves_a_clone_alone():
    first = svm(cost=2.0)
    second = clone(first).set_params(cost=3.0, seed=4)
    assert (first.get_params()["cost"], second.get_params()["cost"], second.seed) == (2.0, 3.0, 4)


def test_random_state_takes_the_place_of_the_seed():
    assert svm(seed=1, random_state=7).fit(*examples()).model_.about["seed"] == 7


@pytest.mark.parametrize(
    "column",
    [np.array, pd.Series, pl.Series, pa.array, iter, lambda texts: pl.DataFrame({"text": texts})],
)
def test_any_column_of_texts_is_taken(column):
    texts, labels = examples()
    fitted = svm().fit(column(texts), pd.Series(labels, dtype="category"))
    assert (fitted.predict(column(texts)) == labels).all()


def test_blank_text_scores_the_prior_and_a_class_of_blanks_keeps_its_place():
    texts, labels = examples(count=80)
    fitted = svm().fit([*texts, *[None] * 20], [*labels, *["absent"] * 20])
    assert fitted.classes_.tolist() == ["absent", "billing", "bug", "shipping"]
    np.testing.assert_allclose(fitted.predict_proba([None, " "]), [[0.2, 0.4, 0.2, 0.2]] * 2)
    assert fitted.predict([np.nan, "crash error"]).tolist() == ["billing", "bug"]
    assert fitted.predict_proba(["crash error"])[0, 0] == 0
    assert (fitted.predict([]).shape, fitted.predict_proba([]).shape) == ((0,), (0, 4))


def test_favouring_rare_classes_gives_the_librarys_answers():
    draw, (texts, labels) = random.Random(0), examples(count=600)
    noisy = [label if draw.random() < 0.4 else "billing" for label in labels]
    model = moodring.train(texts, noisy, family="svm")
    plain, favouring = svm().fit(texts, noisy), svm(favour_rare=True).fit(texts, noisy)
    assert favouring.predict(texts).tolist() == model.predict(texts)["label"].to_pylist()
    assert (plain.predict(texts) == plain.classes_[plain.predict_proba(texts).argmax(axis=1)]).all()
    assert (plain.predict(texts) != favouring.predict(texts)).any()


@pytest.mark.parametrize("table", [np.asarray, csr_array, pd.DataFrame])
def test_rows_of_0_and_1_are_several_labels(table):
    draw = random.Random(0)
    holds = np.array([[0, *(draw.random() < 0.4 for _ in CUES)] for _ in range(200)], int)
    texts = [text_of(np.flatnonzero(row[1:]), draw) for row in holds]
    fitted = svm().fit(texts, table(holds))
    assert (fitted.predict(texts) == holds).mean() > 0.98
    assert fitted.predict_proba(texts).shape == holds.shape


def test_mistakes_name_their_cause():
    texts, labels = examples()
    with pytest.raises(ValueError, match="did you mean cost"):
        svm(costs=1).fit(texts, labels)
    with pytest.raises(ValueError, match="one column of raw texts"):
        make_pipeline(TfidfVectorizer(), svm()).fit(texts, labels)
    with pytest.raises(ValueError, match="None for 1 text"):
        svm().fit(texts, [None, *labels[1:]])
    with pytest.raises(ValueError, match="a single text in a list"):
        svm().fit(texts, labels).predict("refund")
