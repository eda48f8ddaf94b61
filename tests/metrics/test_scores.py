import numpy as np
import pytest
from sklearn import metrics

from moodring.metrics.scores import Outcomes, calibration_error, intervals, overall, top_k_accuracy

RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize("several", [False, True])
def test_scores_match_scikit_learn(several):
    gold, predicted = RANDOM.random((2, 500, 9)) < 0.3 if several else RANDOM.integers(0, 9, (2, 500))
    outcomes = Outcomes.of_sets(gold, predicted) if several else Outcomes.of_choices(gold, predicted, 9)
    ours = overall(outcomes, beta=2)
    theirs = metrics.precision_recall_fscore_support(gold, predicted, beta=2, average="macro")[:3]
    assert (ours["precision"], ours["recall"], ours["f_beta"]) == pytest.approx(theirs)
    assert ours["f1"] == pytest.approx(metrics.f1_score(gold, predicted, average="macro"))
    assert ours["accuracy"] == pytest.approx(metrics.accuracy_score(gold, predicted))
    if several:
        assert ours["jaccard"] == pytest.approx(
            metrics.jaccard_score(gold, predicted, average="samples", zero_division=1)
        )


def test_the_interval_of_accuracy_is_the_binomial_one():
    outcomes = Outcomes.of_choices(np.zeros(400, int), np.arange(400) % 2, 2)
    assert intervals(outcomes)["accuracy"] == pytest.approx((0.451, 0.549), abs=0.006)


def test_top_k_gives_nothing_for_ties_or_no_answer():
    scores = np.array([[0.5, 0.3, 0.2], [1 / 3] * 3, [np.nan] * 3])
    assert top_k_accuracy(scores, np.array([1, 0, 0]), 2) == pytest.approx(1 / 3)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    assert calibration_error(np.array([0.95, 0.95, 0.5, 0.5]), np.array([1, 0, 1, 0])) == pytest.approx(0.225)
