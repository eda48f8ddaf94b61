"""Embedding, an LSTM in each direction and a dense layer."""

from typing import ClassVar

import numpy as np

from moodring.families.neural.layers import sigmoid
from moodring.families.neural.scorer import WindowScorer
from moodring.families.neural.windows import PADDING


class BiLstmScorer(WindowScorer):
    """Each direction has the layers `_input` and `_state`, whose outputs are the gates in PyTorch's order."""

    family: ClassVar[str] = "bilstm"

    def forward(self, ids: np.ndarray) -> np.ndarray:
        states = np.hstack([self._last_state(ids, "forward"), self._last_state(ids[:, ::-1], "backward")])
        return self._layer("output", states)

    def _last_state(self, ids: np.ndarray, direction: str) -> np.ndarray:
        distinct, places = np.unique(ids, return_inverse=True)
        inputs = self._layer(f"{direction}_input", self.weights["embeddings"][distinct])
        state, cell = np.zeros((2, len(ids), inputs.shape[1] // 4), np.float32)
        for column, reading in zip(places.T, (ids != PADDING).T, strict=True):
            rows = slice(None) if reading.all() else np.flatnonzero(reading)
            gates = self._layer(f"{direction}_state", state[rows]) + inputs[column[rows]]
            state[rows], cell[rows] = _step(gates, cell[rows])
        return state


def _step(gates: np.ndarray, cell: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gates = gates.reshape(len(cell), 4, cell.shape[1])
    opening = sigmoid(gates)
    cell = opening[:, 1] * cell + opening[:, 0] * np.tanh(gates[:, 2])
    return opening[:, 3] * np.tanh(cell), cell
