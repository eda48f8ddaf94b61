"""Word vectors side by side, through dense layers."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from moodring.families.mlp.cleaning import lines_for
from moodring.families.neural.scorer import WindowScorer
from moodring.text.texts import Texts

_ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "tanh": np.tanh,
    "sigmoid": lambda values: np.tanh(values / 2) / 2 + 0.5,  # cannot overflow
    "relu": lambda values: np.maximum(values, 0),
    "linear": lambda values: values,
}
_STEEPNESS = 50  # so that outside its band, `neutral` soon takes nothing from the two outputs' scores


class MlpScorer(WindowScorer):
    """The layers are `hidden_0`, `hidden_1` and so on, then `output`."""

    family: ClassVar[str] = "mlp"
    windows_at_once: ClassVar[int] = 96

    def prepare(self) -> None:
        self._hidden = [self.layer(f"hidden_{layer}") for layer in range(self.settings["layers"])]

    def lines(self, texts: Texts) -> bytes:
        return lines_for(texts, self.settings["clean"])

    def forward(self, ids: np.ndarray) -> np.ndarray:
        activate = _ACTIVATIONS[self.settings["activation"]]
        values = self.vectors(ids).reshape(len(ids), -1)
        for layer in self._hidden:
            values = activate(layer(values))
        return self.output(values)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        """With a neutral band there is a third logit, the highest if the two scores differ by less."""
        logits, band = super().logits(texts, outputs), self.settings["neutral_band"]
        if not band:
            return logits
        gap = np.abs(np.tanh((logits[:, 0] - logits[:, 1]) / 2))
        return np.column_stack([logits, logits.max(axis=1) + _STEEPNESS * (band - gap)])
