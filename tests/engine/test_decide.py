import numpy as np
import pytest
from scipy.special import expit, softmax

from moodring.model.plan import Plan
from moodring.model.task import Task

RANDOM = np.random.default_rng(0)


def decided(task, logits):
    plan = Plan({"before": Task("before", ("a", "b")), task.name: task}, [task.name])
    every = np.hstack([np.ones((len(logits), 2)), logits]).astype(np.float32)
    made, brief = plan.decide(every), plan.without_scores().decide(every)
    assert (brief.choices == made.choices).all() and (brief.confidences == made.confidences).all()
    return made.scores[:, plan.columns[0]], made.choices[0], made.confidences[0]


@pytest.mark.parametrize("count", [2, 16, 17, 79])
def test_one_label_is_the_best_of_log_probability_plus_offset(count):
    logits, (biases, offsets) = RANDOM.normal(0, 3, (300, count)), RANDOM.normal(size=(2, count))
    task = Task("t", tuple(map(str, range(count))), "single", (0.7,) * count, tuple(biases), tuple(offsets))
    scores, choices, confidences = decided(task, logits)
    expected = softmax(0.7 * logits + biases, axis=1)
    np.testing.assert_allclose(scores, expected, atol=1e-5)
    assert (choices == (np.log(expected) + offsets).argmax(axis=1)).all()
    assert (confidences == scores[np.arange(300), choices]).all()


@pytest.mark.parametrize("count", [1, 11, 20])
def test_of_several_labels_the_likeliest_that_holds_is_named(count):
    logits, thresholds = RANDOM.normal(-3, 2, (300, count)), RANDOM.uniform(0.2, 0.8, count)
    task = Task("t", tuple(map(str, range(count))), "multi", decisions=tuple(thresholds))
    scores, choices, confidences = decided(task, logits)
    np.testing.assert_allclose(scores, expit(logits), atol=1e-5)
    holding = np.where(scores >= thresholds, scores, 0)
    assert (choices == np.where(holding.any(axis=1), holding.argmax(axis=1), count)).all()
    np.testing.assert_allclose(
        confidences, np.where(choices < count, holding.max(axis=1), 1 - scores.max(axis=1))
    )


def test_the_gravest_graded_label_is_named_and_implies_the_first():
    scores, choices, _ = decided(
        Task("t", ("a", "b", "c"), "graded"), np.array([[5, 3, 1], [-4, 2, -4], [-4, -4, -4]])
    )
    assert choices.tolist() == [2, 1, 3]
    assert scores[1, 0] == scores[1, 1]


def test_extreme_logits_stay_probabilities():
    for kind in ("single", "multi"):
        scores, choices, _ = decided(Task("t", ("a", "b"), kind), np.array([[-1e6, 1e6]]))
        np.testing.assert_allclose(scores, [[0, 1]], atol=1e-6)
        assert choices.tolist() == [1]
