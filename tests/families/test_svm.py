"""The svm family's terms, weights and search."""

import pickle
from math import log

import numpy as np
import pytest

import moodring
from moodring.families.svm.features import Features, document_frequencies
from moodring.families.svm.terms import Terms, word_ngrams

SENTENCE = ["I", "love", "to", "write", "scripts"]


def features(texts, terms, min_df=1, normalise=False):
    return Features.from_frequencies(terms, document_frequencies(terms, texts), len(texts), min_df, normalise)


def test_one_skip_gives_the_papers_seven_pairs():
    pairs = ["I love", "I to", "love to", "love write", "to write", "to scripts", "write scripts"]
    assert sorted(word_ngrams(SENTENCE, 2, skip=1)) == sorted(pairs)


def test_consecutive_ngrams_of_every_size():
    assert Terms(ngrams=3).of(["a", "b", "c"]) == ["a", "b", "c", "a b", "b c", "a b c"]


def test_character_ngrams_are_kept_apart_from_words():
    terms = Terms(characters=3).of(["hi"])
    assert terms.count("hi") == 1
    assert [term[1:] for term in terms[1:]] == [" h", "hi", "i ", " hi", "hi "]


def test_punctuation_may_be_dropped_but_emoji_stay():
    assert Terms(punctuation=False).tokens("Wow, nice... 😂!") == ["wow", "nice", "😂"]


def test_weights_are_the_papers_tf_idf():
    made = features(["a a b", "b c", "c d"], Terms())
    assert list(made.columns) == ["a", "b", "c", "d"]
    expected = [[2 / 4 * log(3), 1 / 4 * log(3 / 2), 0, 0], [0] * 4]
    np.testing.assert_allclose(made.matrix(["A a b unseen", ""]).toarray(), expected, rtol=1e-6)


def test_min_df_and_normalising():
    made = pickle.loads(pickle.dumps(features(["a a b", "b c", "c d"], Terms(), min_df=2, normalise=True)))
    assert list(made.columns) == ["b", "c"]
    np.testing.assert_allclose(made.matrix(["b c", "a"]).toarray(), [[0.5**0.5] * 2, [0, 0]], rtol=1e-6)


def ordered_pairs():
    """Only the order of the words tells the labels apart."""
    return [f"{pair} {chr(0x4E00 + n)}" for n, pair in enumerate(["dog bites man", "man bites dog"] * 40)], [
        "x",
        "y",
    ] * 40


def test_search_keeps_the_setting_that_validates_best():
    model = moodring.train(*ordered_pairs(), "svm", search={"ngrams": [2, 1], "skip": [0, 1]})
    trials = [point["trial"] for point in model.about["curve"]]
    assert trials == [{"ngrams": 2, "skip": 0}, {"ngrams": 2, "skip": 1}, {"ngrams": 1, "skip": 0}]
    assert model.scorer.features.terms.ngrams == 2
    assert model.about["validation"]["f1"] == 1


def test_usual_search_covers_the_papers_settings():
    curve = moodring.train(*ordered_pairs(), "svm", preset="paper", search=True).about["curve"]
    assert len(curve) == 30
    assert set(curve[0]["trial"]) == {"ngrams", "skip", "punctuation", "min_df"}


def test_min_df_that_leaves_no_term_is_named():
    with pytest.raises(moodring.MoodringError, match="lower min_df"):
        moodring.train(*ordered_pairs(), "svm", min_df=1000)


def test_label_that_always_holds():
    texts, labels = ordered_pairs()
    model = moodring.train(texts, [["all", label] for label in labels], "svm")
    assert set(model.predict_one("man bites dog")["label"].labels) == {"all", "y"}
