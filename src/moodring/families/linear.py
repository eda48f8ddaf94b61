"""A linear layer of any size, in which a row's result does not depend on the other rows, as BLAS's would.

Unlike the engine's heads, its weights may be far larger than the cache. So a tile of them serves every row
while the next tile is fetched.
"""

import numpy as np

from moodring.compiled.jit import branch, kernel
from moodring.compiled.lanes import HELD_BYTES, item, load, multiply_add, prefetch, store
from moodring.engine.dense import TILE, pack

_ROWS = 6  # their sums fill the registers
_HELD = HELD_BYTES // 4


class Linear:
    """`weights` is `[outputs, inputs]`."""

    def __init__(self, weights: np.ndarray, biases: np.ndarray | None = None) -> None:
        self.outputs, self.inputs = weights.shape
        self.tiles = pack(weights, np.zeros(self.outputs, np.float32) if biases is None else biases)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """`[rows, inputs]` to `[rows, outputs]`. Inputs left off at the end count as zero."""
        rows, size = values.shape
        if size > self.inputs:  # the kernel checks no bounds
            raise ValueError("the layer has too few inputs")
        results = np.empty((rows, len(self.tiles) * TILE), np.float32)
        _apply(self.tiles, np.ascontiguousarray(values, np.float32), results)
        return results[:, : self.outputs]


@branch
def multiply(tiles: np.ndarray, values: np.ndarray, rows: int, results: np.ndarray) -> None:
    """The first rows of `values`. Where they do not fill a group, the last is worked out several times."""
    size, width, span = values.shape[1], results.shape[1], tiles.shape[1] * TILE
    pace = -(-TILE * _ROWS // max(rows, _ROWS))
    for column in range(0, width, _HELD):
        base = column // TILE * span + column % TILE
        ahead = base + span
        for first in range(0, rows, _ROWS):
            last = rows - 1
            second, third, fourth = min(first + 1, last), min(first + 2, last), min(first + 3, last)
            fifth, sixth = min(first + 4, last), min(first + 5, last)
            a = b = c = d = e = f = load(tiles, base + span - TILE, _HELD)
            for index in range(size):
                weights = load(tiles, base + index * TILE, _HELD)
                prefetch(tiles, ahead)
                ahead += pace
                a = multiply_add(weights, item(values, first * size + index), a)
                b = multiply_add(weights, item(values, second * size + index), b)
                c = multiply_add(weights, item(values, third * size + index), c)
                d = multiply_add(weights, item(values, fourth * size + index), d)
                e = multiply_add(weights, item(values, fifth * size + index), e)
                f = multiply_add(weights, item(values, sixth * size + index), f)
            store(results, first * width + column, a)
            store(results, second * width + column, b)
            store(results, third * width + column, c)
            store(results, fourth * width + column, d)
            store(results, fifth * width + column, e)
            store(results, sixth * width + column, f)


@kernel
def _apply(tiles: np.ndarray, values: np.ndarray, results: np.ndarray) -> None:
    multiply(tiles, values, len(values), results)
