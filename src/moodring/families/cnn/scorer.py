"""Embedding, convolution, max pooling and a dense layer."""

from typing import ClassVar

import numpy as np

from moodring.families.neural.scorer import WindowScorer
from moodring.families.neural.windows import PADDING


class CnnScorer(WindowScorer):
    """`convolution` is `[filters, width × dimensions]`, and `output` is `[labels, pools × filters]`."""

    family: ClassVar[str] = "cnn"

    def forward(self, ids: np.ndarray) -> np.ndarray:
        width, pool = self.settings["width"], self.settings["pool"]
        rows, length = ids.shape
        wide = np.full((rows, length + width - 1), PADDING)
        wide[:, (width - 1) // 2 :][:, :length] = ids
        spans = wide[:, np.arange(length)[:, None] + np.arange(width)][ids != PADDING]  # [words, width]
        found = self._layer("convolution", self.weights["embeddings"][spans].reshape(len(spans), -1))
        maps = np.zeros((rows, length, found.shape[1]), np.float32)
        maps[ids != PADDING] = found
        peaks = [maps[:, at : at + pool].max(axis=1, initial=0) for at in range(0, length, pool)]  # and ReLU
        return self._layer("output", np.hstack(peaks))
