"""Embedding, convolution, max pooling and a dense layer."""

from typing import ClassVar

import numpy as np

from moodring.compiled.jit import kernel
from moodring.compiled.lanes import item, load, maximum, store
from moodring.engine.dense import Linear
from moodring.engine.exponential import LANES
from moodring.families.neural.scorer import WindowScorer, in_whole_lanes
from moodring.families.neural.windows import PADDING, distinct


class CnnScorer(WindowScorer):
    """`convolution` is `[filters, width × dimensions]`, and `output` is `[labels, pools × filters]`.

    A convolution is linear, so what a word adds from each place in it is worked out once for a batch.
    """

    family: ClassVar[str] = "cnn"

    def prepare(self) -> None:
        filters, dimensions = self.weights["convolution"], self.weights["embeddings"].shape[1]
        by_place = filters.reshape(len(filters), self.settings["width"], dimensions).swapaxes(0, 1)
        self._additions = Linear(in_whole_lanes(by_place, axis=1).reshape(-1, dimensions))
        self._biases = in_whole_lanes(self.weights["convolution_biases"].reshape(len(filters)), axis=0)
        if self.settings["pool"] < 1:
            raise ValueError("the pools are out of range")

    def forward(self, ids: np.ndarray) -> np.ndarray:
        width, pool = self.settings["width"], self.settings["pool"]
        words, places = distinct(ids)
        additions = np.ascontiguousarray(self._additions(self.vectors(words)))
        peaks = np.zeros((len(ids), -(-ids.shape[1] // pool), len(self._biases)), np.float32)  # and so ReLU
        _pool(additions, self._biases, places, width, pool, peaks)
        return self.output(peaks[:, :, : len(self.weights["convolution"])].reshape(len(ids), -1))


@kernel
def _pool(
    additions: np.ndarray, biases: np.ndarray, places: np.ndarray, width: int, pool: int, peaks: np.ndarray
) -> None:
    """`additions` is `[words, width × filters]`, and `peaks` is `[windows, pools, filters]`."""
    length, filters = places.shape[1], len(biases)
    for row in range(len(places)):
        for middle in range(length):
            if places[row, middle] == PADDING:
                break
            left, target = middle - (width - 1) // 2, (row * peaks.shape[1] + middle // pool) * filters
            for lane in range(0, filters, LANES):
                sums = load(biases, lane, LANES)
                for at in range(max(left, 0), min(left + width, length)):
                    word = item(places, row * length + at)
                    sums = sums + load(additions, (word * width + at - left) * filters + lane, LANES)
                store(peaks, target + lane, maximum(sums, load(peaks, target + lane, LANES)))
