"""The dense layer that every network runs on."""

import numpy as np
import pytest

from moodring.engine.dense import Linear

DRAW = np.random.default_rng(0)
WEIGHTS, BIASES, VALUES = (DRAW.standard_normal(shape, np.float32) for shape in ((70, 45), 70, (14, 45)))


@pytest.mark.parametrize("rows", range(len(VALUES)))
def test_row_gets_the_same_bits_in_any_batch(rows):
    layer = Linear(WEIGHTS, BIASES)
    np.testing.assert_allclose(layer(VALUES), VALUES @ WEIGHTS.T + BIASES, atol=1e-4)
    assert np.array_equal(layer(VALUES[rows + 1 :]), layer(VALUES)[rows + 1 :])


def test_inputs_left_off_count_as_zero_and_too_many_are_refused():
    layer = Linear(WEIGHTS)
    assert np.array_equal(layer(VALUES[:, :9]), layer(VALUES * (np.arange(45) < 9)))
    with pytest.raises(ValueError, match="too few inputs"):
        layer(np.zeros((1, 46)))
