"""Embedding, an LSTM in each direction and a dense layer."""

from typing import ClassVar

import numpy as np

from moodring.families.bilstm.lstm import Lstm
from moodring.families.neural.scorer import WindowScorer
from moodring.families.neural.windows import distinct

DIRECTIONS = ("forward", "backward")
PARTS = ("input", "state", "input_biases", "state_biases")  # of each direction, in PyTorch's order


class BiLstmScorer(WindowScorer):
    family: ClassVar[str] = "bilstm"

    def prepare(self) -> None:
        self._lstms = [Lstm(*(self.weights[f"{way}_{part}"] for part in PARTS)) for way in DIRECTIONS]

    def forward(self, ids: np.ndarray) -> np.ndarray:
        words, places = distinct(ids)
        vectors = self.vectors(words)
        states = [lstm.last_states(vectors, places, bool(back)) for back, lstm in enumerate(self._lstms)]
        return self.output(np.concatenate(states, axis=1))
