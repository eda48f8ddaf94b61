"""A dense layer of any size.

Every output is summed in one fixed order, so a text's result cannot depend on its batch, as BLAS's would.
Weights may be far larger than the cache, so a tile of them serves every row while the next is fetched.
"""

import numpy as np

from moodring.compiled.jit import branch, kernel, step
from moodring.compiled.lanes import HELD_BYTES, aligned, first, item, load, multiply_add, prefetch, store

ROWS = 6  # that are worked out together: their sums fill the registers
TILE = 32  # outputs
_HELD = HELD_BYTES // 4


class Linear:
    """`weights` is `[outputs, inputs]`."""

    def __init__(self, weights: np.ndarray, biases: np.ndarray | None = None) -> None:
        self.outputs, self.inputs = weights.shape
        last = np.zeros(self.outputs, np.float32) if biases is None else biases
        whole = np.pad(np.column_stack([weights, last]), ((0, -self.outputs % TILE), (0, 0)))
        self.tiles = aligned((len(whole) // TILE, self.inputs + 1, TILE), np.float32)  # the biases come last
        self.tiles[...] = whole.reshape(len(self.tiles), TILE, -1).transpose(0, 2, 1)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """`[rows, inputs]` to `[rows, outputs]`. Inputs left off at the end count as zero."""
        rows, size = values.shape
        if size > self.inputs:  # the kernel checks no bounds
            raise ValueError("the layer has too few inputs")
        results = np.empty((rows, len(self.tiles) * TILE), np.float32)
        _apply(self.tiles, np.ascontiguousarray(values, np.float32), results)
        return results[:, : self.outputs]


@step
def _inputs_read(tiles: np.ndarray, base: int, size: int) -> int:
    """Without the last inputs whose weights are zero, which is how a large head is made cheaper."""
    while size and first(load(tiles, base + (size - 1) * TILE, _HELD) != 0) == _HELD:
        size -= 1
    return size


@branch
def dense(tiles: np.ndarray, values: np.ndarray, rows: int, results: np.ndarray) -> None:
    """The first rows of `values`. Where they do not fill a group, the last is worked out several times."""
    stride, width, span = values.shape[1], results.shape[1], tiles.shape[1] * TILE
    last, pace = rows - 1, -(-TILE * ROWS // max(rows, ROWS))
    for column in range(0, width, _HELD):
        base = column // TILE * span + column % TILE
        ahead, size = base + span, _inputs_read(tiles, base, min(stride, tiles.shape[1] - 1))
        for top in range(0, rows, ROWS):
            second, third, fourth = min(top + 1, last), min(top + 2, last), min(top + 3, last)
            fifth, sixth = min(top + 4, last), min(top + 5, last)
            a = b = c = d = e = f = load(tiles, base + span - TILE, _HELD)
            for index in range(size):
                weights = load(tiles, base + index * TILE, _HELD)
                prefetch(tiles, ahead)
                ahead += pace
                a = multiply_add(weights, item(values, top * stride + index), a)
                b = multiply_add(weights, item(values, second * stride + index), b)
                c = multiply_add(weights, item(values, third * stride + index), c)
                d = multiply_add(weights, item(values, fourth * stride + index), d)
                e = multiply_add(weights, item(values, fifth * stride + index), e)
                f = multiply_add(weights, item(values, sixth * stride + index), f)
            store(results, top * width + column, a)
            store(results, second * width + column, b)
            store(results, third * width + column, c)
            store(results, fourth * width + column, d)
            store(results, fifth * width + column, e)
            store(results, sixth * width + column, f)


@kernel
def _apply(tiles: np.ndarray, values: np.ndarray, results: np.ndarray) -> None:
    dense(tiles, values, len(values), results)
