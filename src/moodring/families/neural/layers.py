"""Named dense layers, run by the engine's kernel so that a row's result does not depend on its batch."""

from collections.abc import Mapping

import numpy as np

from moodring.compiled.jit import kernel
from moodring.engine.dense import ROWS, TILE, dense, pack


class Layers:
    """The layer `name` has the tensors `name`, `[outputs, inputs]`, and `name_biases`."""

    def __init__(self, tensors: Mapping[str, np.ndarray]) -> None:
        self._tensors = tensors
        self._packed: dict[tuple[str, int], np.ndarray] = {}

    def apply(self, name: str, values: np.ndarray) -> np.ndarray:
        """`[rows, inputs]` to `[rows, outputs]`. Inputs left off at the end count as zero."""
        (rows, size), biases = values.shape, self._tensors[f"{name}_biases"]
        if (name, size) not in self._packed:
            self._packed[name, size] = pack(self._tensors[name][:, :size], biases)
        layer = self._packed[name, size]
        if layer.shape[1] != size + 1:  # the kernel checks no bounds
            raise ValueError(f"the layer {name} has too few inputs")
        if rows % ROWS:
            values = np.concatenate([values, np.zeros((-rows % ROWS, size), np.float32)])
        outputs = np.empty((len(values), len(layer) * TILE), np.float32)
        _apply(layer, np.ascontiguousarray(values, np.float32), outputs)
        return outputs[:rows, : len(biases)]


def sigmoid(values: np.ndarray) -> np.ndarray:
    return np.tanh(values / 2) / 2 + 0.5  # cannot overflow


@kernel
def _apply(layer: np.ndarray, inputs: np.ndarray, outputs: np.ndarray) -> None:
    for row in range(0, len(inputs), ROWS):
        dense(layer, inputs[row : row + ROWS], outputs, row, np.float32(-np.inf))
