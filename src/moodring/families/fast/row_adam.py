"""Adam for the rows of the embeddings that a step has used. `SparseAdam` would take a third of a step."""

from typing import Any

import numpy as np
import torch

from moodring.compiled.jit import kernel

_MEAN_DECAY, _SQUARE_DECAY, _EPSILON = np.float32(0.9), np.float32(0.999), np.float32(1e-8)


class RowAdam(torch.optim.Optimizer):
    """The gradient must be sparse, and name each row once."""

    def __init__(self, table: torch.Tensor, rate: float) -> None:
        super().__init__([table], {"lr": rate})
        self._table, self._moments, self._steps = table, np.zeros((2, *table.shape), np.float32), 0

    def step(self, closure: Any = None) -> Any:
        self._steps += 1
        correction = np.sqrt(1 - _SQUARE_DECAY**self._steps) / (1 - _MEAN_DECAY**self._steps)
        if (gradient := self._table.grad) is not None:
            rows, values = gradient._indices()[0].numpy(), gradient._values().contiguous().numpy()
            rate = np.float32(self.param_groups[0]["lr"] * correction)
            _update(self._table.detach().numpy(), self._moments, rows, values, rate)


@kernel
def _update(
    table: np.ndarray, moments: np.ndarray, rows: np.ndarray, values: np.ndarray, rate: float
) -> None:
    one = np.float32(1)
    for index in range(len(rows)):
        weights, means, squares = table[rows[index]], moments[0, rows[index]], moments[1, rows[index]]
        for column in range(len(weights)):
            value = values[index, column]
            means[column] += (one - _MEAN_DECAY) * (value - means[column])
            squares[column] += (one - _SQUARE_DECAY) * (value * value - squares[column])
            weights[column] -= rate * means[column] / (np.sqrt(squares[column]) + _EPSILON)
