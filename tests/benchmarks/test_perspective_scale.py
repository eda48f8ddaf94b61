"""Fitting Perspective's scale."""

import numpy as np
import pytest

from benchmarks.perspective import THRESHOLDS, fit


@pytest.mark.parametrize("threshold", THRESHOLDS)
def test_each_threshold_flags_as_many_as_perspective_did(threshold):
    own, theirs = np.random.default_rng(0).random((2, 2000)) ** [[6], [2]]
    scaled = np.array(list(map(fit(own, theirs), own)))
    assert np.sum(scaled >= threshold) == pytest.approx(np.sum(theirs >= threshold), abs=1)
