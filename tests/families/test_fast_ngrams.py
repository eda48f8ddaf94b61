"""The linear model beside the fast network."""

import random

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.svm import LinearSVC

import moodring
from moodring.families.fast.ngrams import Ngrams, NgramWeights, TermFinder
from moodring.families.fast.planes import planes
from moodring.training.tokens import from_sizes

PAIRING = np.array([True, True, False, True])
PAIRS = np.array([[0, 1], [1, 3]], np.int32)


def tokens_of(*texts):
    return from_sizes(np.array([token for text in texts for token in text], np.int32), list(map(len, texts)))


def test_terms_count_once_and_pairs_pass_over_signs_but_not_into_the_next_text():
    terms, bounds = TermFinder(PAIRING, PAIRS)(tokens_of([0, 2, 1, 0, 1], [], [3], [1, 0]))
    assert [sorted(own) for own in np.split(terms, bounds[1:-1])] == [[0, 1, 2, 4], [], [3], [0, 1]]


@pytest.mark.parametrize("outputs", [3, 37])
def test_kernel_adds_the_normalised_sum_of_the_terms_rows(outputs):
    draw = np.random.default_rng(0)
    sizes, scales, biases = (draw.random(size, np.float32) for size in (6, 6, outputs))
    table = draw.integers(-127, 128, (6, outputs), np.int8)
    weights = NgramWeights(PAIRING, PAIRS, sizes, table, scales, biases)
    terms = [1, 3, 5]
    expected = 1 + biases + scales[terms] @ table[terms] / np.sqrt(1 + sizes[terms].sum())
    for own, ids in ((weights, [1, 3]), (weights.with_tokens(2), [1, 5, 3])):
        logits = np.ones((1, 64), np.float32)
        Ngrams(own).add_to(logits, tokens_of(ids))
        assert logits[0, :outputs] == pytest.approx(expected, abs=1e-3)


def test_planes_are_those_of_liblinear():
    features = random_array((120, 40), density=0.2, format="csr", dtype=np.float32, rng=0)
    labels = np.arange(120) % 20
    ours = np.hstack(list(planes(features, labels[:, None] == np.arange(20), 0.7, seed=0)))
    theirs = LinearSVC(C=0.7, fit_intercept=False).fit(features, labels).coef_.T
    assert np.abs(ours - theirs).max() < 0.05


def test_tells_hundreds_of_classes_by_their_product_codes():
    draw, words = random.Random(0), ["my", "order", "is", "broken", "late", "help", "please", "again"]
    codes = [form.format(n) for n in range(1100, 1200) for form in ("XK-{}", "zq{}b")]

    def texts():
        return [" ".join(draw.sample([*draw.sample(words, 4), code], 5)) for code in codes]

    labels = list(range(len(codes)))
    model = moodring.train(texts() + texts() + texts(), labels * 3, validation=(texts(), labels), epochs=1)
    assert moodring.evaluate(model, texts(), labels).f1 > 0.98


def test_knows_topics_by_words_that_were_not_labelled():
    texts = ["my suitcase is gone", "where is the luggage", "pizza was cold", "the soup is salty"]
    model = moodring.train(texts, [1, 1, 2, 2])
    assert model.predict(["baggage", "burger"])["label"].to_pylist() == ["1", "2"]
