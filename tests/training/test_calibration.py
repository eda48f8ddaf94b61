import numpy as np
import pytest
from scipy.special import expit

from moodring import Task
from moodring.training.calibration import blend_weights, calibrate

RANDOM = np.random.default_rng(0)


def test_overconfidence_is_undone_and_a_rare_label_gets_its_turn():
    true = RANDOM.normal(size=(8000, 3)) + np.array([2, 0, -1])
    targets = (true + RANDOM.gumbel(size=true.shape)).argmax(axis=1)
    task = calibrate(Task("t", ("a", "b", "c")), 4 * true, targets)
    assert task.scales[0] == pytest.approx(0.25, abs=0.02)
    assert task.offsets["c"] > task.offsets["b"] > task.offsets["a"]


def test_unknown_targets_are_left_out_of_a_multi_label_fit():
    true = RANDOM.normal(-1, 2, (8000, 2))
    targets = (RANDOM.random(true.shape) < expit(true)).astype(float)
    targets[true[:, 1] > 1, 1] = np.nan
    task = calibrate(Task("t", ("a", "b"), "multi"), 2 * true + 2, targets)
    assert task.scales == pytest.approx((0.5, 0.5), abs=0.05)
    assert task.biases == pytest.approx((-1, -1), abs=0.1)
    assert 0.25 < task.thresholds["a"] < 0.5


def test_a_few_flawless_texts_do_not_give_certainty():
    task = calibrate(Task("t", ("a", "b")), np.array([[1.0, -1], [-1, 1]] * 3), np.array([0, 1] * 3))
    assert expit(2 * task.scales[0]) < 0.97


@pytest.mark.parametrize("kind", ["single", "multi"])
def test_blend_weighs_members_by_what_they_know(kind):
    draw = np.random.default_rng(0)
    members = draw.normal(size=(2, 3000, 3))
    if kind == "single":
        targets = (2 * members[0] + draw.gumbel(size=(3000, 3))).argmax(axis=1)
    else:
        targets = (2 * members[0] + draw.logistic(size=(3000, 3)) > 0).astype(np.float32)
    weights = blend_weights(Task("t", ("a", "b", "c"), kind), members, targets)
    assert weights == pytest.approx([2, 0], abs=0.15)
