"""32-bit floats as text."""

import numpy as np
import pyarrow as pa
import pytest

from moodring.files import as_text

RANDOM = np.random.default_rng(0)
SAMPLES = {
    "scores": RANDOM.random(50_000, np.float32) ** 4,
    "any bits": RANDOM.integers(2**32, size=50_000, dtype=np.uint32).view(np.float32),
    "around powers of two": np.add.outer(np.arange(512) << 23, range(-2, 3))
    .astype(np.uint32)
    .view(np.float32),
    "round numbers": np.outer(range(100), 10.0 ** np.arange(-45, 37)).astype(np.float32),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_floats_are_spelled_as_arrow_spells_them(name):
    column = pa.array(SAMPLES[name].ravel())
    assert as_text(column).equals(column.cast(pa.string()))


def test_floats_with_a_short_decimal_nearly_halfway_between_them_read_back():
    column = pa.array([7.0385307e-26, 7.0385313e-26], pa.float32())
    assert as_text(column).cast(pa.float32()).equals(column)


@pytest.mark.parametrize("start", [0, 3, 8, 13, 21])
def test_a_slice_keeps_its_nulls(start):
    column = pa.array([0.5, None, -2] * 7, pa.float32())
    assert as_text(column[start:]).to_pylist() == (["0.5", None, "-2"] * 7)[start:]
