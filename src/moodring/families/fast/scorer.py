"""Texts to logits, through the tokeniser and the table kernel."""

from typing import Any, ClassVar, Self

import numpy as np

from moodring.engine.kernel import Engine
from moodring.engine.pool import LONGEST_WINDOW
from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary


class FastScorer:
    family: ClassVar[str] = "fast"

    def __init__(self, vocabulary: Vocabulary, weights: Weights, windowing: Windowing) -> None:
        self.vocabulary, self.weights, self.windowing = vocabulary, weights, windowing
        self._engine = Engine(weights, windowing)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self._engine.logits(self.vocabulary.encode(texts), outputs)

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        entries = np.frombuffer("\n".join(self.vocabulary.entries).encode(), np.uint8)
        return {"windowing": self.windowing._asdict()}, {"vocabulary": entries, **self.weights._asdict()}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        vocabulary = Vocabulary(
            [entry for entry in tensors["vocabulary"].tobytes().decode().split("\n") if entry]
        )
        weights = Weights(*(tensors[name] for name in Weights._fields))
        windowing = Windowing(**{name: int(value) for name, value in settings["windowing"].items()})
        if not weights.fit_together(len(vocabulary), outputs):
            raise ValueError("the tensors' shapes do not match")
        if not 0 <= windowing.overlap < windowing.size <= LONGEST_WINDOW:
            raise ValueError("the windows are out of range")
        return cls(vocabulary, weights, windowing)
