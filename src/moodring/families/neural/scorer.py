"""Scoring texts with a network that reads windows of words.

Networks run without PyTorch: its threads do not survive `fork`, and its results vary with the batch.
"""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np

from moodring.families.neural.layers import Layers
from moodring.families.neural.windows import FIRST_WORD, UNKNOWN, Windows, numbered
from moodring.families.words import packed, unpacked, words
from moodring.text.texts import Texts

_STEP = 8  # a window is padded to a multiple of this, whatever else is in its batch
_WINDOWS_AT_ONCE = 96  # keeps the working arrays in the cache


class WindowScorer(ABC):
    """`settings` has `tokens`, a window's size. `weights` has `embeddings` and layers, the last `output`."""

    def __init__(
        self, vocabulary: list[str], settings: dict[str, Any], weights: dict[str, np.ndarray]
    ) -> None:
        self.vocabulary, self.settings, self.weights = vocabulary, settings, weights
        self._numbers, self._layer = numbered(vocabulary), Layers(weights).apply

    @abstractmethod
    def forward(self, ids: np.ndarray) -> np.ndarray:
        """Logits for padded windows, `[windows, width]`."""

    def words(self, text: str) -> list[str]:
        return words(text)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        windows = Windows.of(map(self.words, texts.strings()), self._numbers, self.settings["tokens"])
        widths = np.minimum(-(-windows.lengths // _STEP) * _STEP, self.settings["tokens"])
        logits = np.empty((len(widths), len(self.weights["output_biases"])), np.float32)
        for width in set(widths.tolist()):
            alike = np.flatnonzero(widths == width)
            for start in range(0, len(alike), _WINDOWS_AT_ONCE):
                some = alike[start : start + _WINDOWS_AT_ONCE]
                logits[some] = self.forward(windows.padded(some, width))
        return windows.mean_per_text(logits)

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return self.settings, {"vocabulary": packed(self.vocabulary), **self.weights}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        weights = dict(tensors)
        scorer = cls(unpacked(weights.pop("vocabulary")), settings, weights)
        if len(weights["embeddings"]) != FIRST_WORD + len(scorer.vocabulary):
            raise ValueError("the vocabulary and the embeddings do not match")
        scorer.forward(np.full((1, settings["tokens"]), UNKNOWN))  # fails unless the layers fit together
        if scorer.logits(Texts.from_strings([""]), outputs).shape != (1, outputs):
            raise ValueError("the outputs and the labels do not match")
        return scorer
