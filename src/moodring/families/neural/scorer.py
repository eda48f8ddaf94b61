"""Scoring texts with a network that reads windows of words.

Networks run without PyTorch: its threads do not survive `fork`, and its results vary with the batch.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np

from moodring.engine.dense import Linear
from moodring.engine.exponential import LANES
from moodring.families.averaging import mean_per_text
from moodring.families.neural.windows import FIRST_WORD, UNKNOWN, Windows, numbered
from moodring.families.words import lines_of, packed, unpacked
from moodring.text.texts import Texts


class WindowScorer(ABC):
    """`settings` has `tokens`, a window's size. `weights` has `embeddings` and layers, the last `output`.

    The layer `name` has the tensors `name`, `[outputs, inputs]`, and `name_biases`.
    """

    windows_at_once: ClassVar[int] = 512  # more share more of their words, and fewer stay in the cache

    def __init__(
        self, vocabulary: list[str], settings: dict[str, Any], weights: dict[str, np.ndarray]
    ) -> None:
        if len(weights["embeddings"]) != FIRST_WORD + len(vocabulary) or settings["tokens"] < 1:
            raise ValueError("the vocabulary, the windows and the embeddings do not match")
        self.vocabulary, self.settings, self.weights = vocabulary, settings, weights
        self._numbers, self.output = numbered(vocabulary), self.layer("output")
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Lay the weights out for `forward`."""

    @abstractmethod
    def forward(self, ids: np.ndarray) -> np.ndarray:
        """Logits for padded windows, `[windows, width]`, of which the longest come first."""

    def layer(self, name: str) -> Linear:
        return Linear(self.weights[name], self.weights[f"{name}_biases"])

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        """The padding's is zero, so it adds nothing to any sum."""
        return self.weights["embeddings"].take(ids, axis=0)

    def lines(self, texts: Texts) -> bytes:
        return lines_of(texts)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        windows = Windows.of(self.lines(texts), self._numbers, self.settings["tokens"])
        lengths = windows.lengths
        order, logits = (-lengths).argsort(), np.empty((len(lengths), self.output.outputs), np.float32)
        for start in range(0, len(order), self.windows_at_once):
            some = order[start : start + self.windows_at_once]
            logits[some] = self.forward(windows.padded(some, lengths[some[0]]))
        return mean_per_text(logits, windows.counts)

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return self.settings, {"vocabulary": packed(self.vocabulary), **self.weights}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        weights = dict(tensors)
        scorer = cls(unpacked(weights.pop("vocabulary")), settings, weights)
        scorer.forward(np.full((1, settings["tokens"]), UNKNOWN))  # fails unless the layers fit together
        if scorer.logits(Texts.from_strings([""]), outputs).shape != (1, outputs):
            raise ValueError("the outputs and the labels do not match")
        return scorer


def in_whole_lanes(weights: np.ndarray, axis: int) -> np.ndarray:
    """As float32, with zeros added along one axis, so that kernels need no loop for a remainder."""
    added = [(0, -size % LANES * (own == axis)) for own, size in enumerate(weights.shape)]
    return np.pad(weights.astype(np.float32), added)
