"""Holding out a validation part."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from moodring.training.split import folds, held_out
from moodring.training.trainer import Labelled


def test_each_label_gives_its_share_and_the_seed_picks_the_rows():
    targets = np.repeat([0, 1, 2, 3], [800, 150, 3, 2])
    rows = Labelled([f"text {n}" for n in range(len(targets))], targets)
    held = held_out(rows, 0.1, seed=0)
    assert np.bincount(targets[held], minlength=4).tolist() == [80, 15, 1, 0]
    assert (held == held_out(rows, 0.1, seed=0)).all()
    assert (held != held_out(rows, 0.1, seed=1)).any()


def test_rare_label_of_several_is_on_both_sides():
    targets = np.zeros((200, 2), np.float32)
    targets[:100, 0] = targets[:10, 1] = 1
    held = held_out(Labelled([f"text {n}" for n in range(200)], targets), 0.2, seed=0)
    assert (held.sum(), *targets[held].sum(axis=0)) == (40, 20, 2)


def test_much_repeated_text_does_not_swamp_the_validation_part():
    texts = ["spam"] * 500 + [f"text {n}" for n in range(500)]
    for seed in range(10):
        held = held_out(Labelled(texts, np.zeros(1000, int)), 0.1, seed)
        assert (held[:500].sum(), held.sum()) == (0, 100)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 3), st.booleans()), min_size=1, max_size=60))
def test_copies_stay_together_and_every_label_is_trained_on(rows):
    numbers, targets, _ = np.array(rows).T
    texts = [f"@ann TEXT {n}!" if retold else f"text {n}" for n, _, retold in rows]
    held = held_out(Labelled(texts, targets), 0.5, seed=0)
    assert not set(numbers[held]) & set(numbers[~held])
    assert set(targets[~held]) == set(targets)


def test_folds_hold_each_text_once_with_its_copies_and_leave_rare_labels_out():
    targets = np.repeat([0, 1, 2], [40, 10, 2])
    texts = [f"text {n // 2 if n < 40 else n}" for n in range(len(targets))]
    parts = folds(Labelled(texts, targets), 5, seed=0)
    assert np.sum(parts, axis=0).tolist() == [1] * 50 + [0] * 2
    for held in parts:
        assert np.bincount(targets[held]).tolist() == [8, 2]
        assert (held[:40:2] == held[1:40:2]).all()
