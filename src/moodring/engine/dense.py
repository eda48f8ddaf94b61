"""A dense layer, for a few rows at a time.

Every output is summed in one fixed order, so a text's result cannot depend on its batch, as BLAS's would.
"""

import numpy as np

from moodring.compiled.jit import branch
from moodring.compiled.lanes import HELD_BYTES, aligned, item, load, maximum, multiply_add, store

ROWS = 4
TILE = 32  # outputs
_HELD = HELD_BYTES // 4


def pack(weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    """`[outputs, inputs]` to `[tiles, inputs + 1, TILE]`, with the biases last."""
    whole = np.pad(np.column_stack([weights, biases]), ((0, -len(biases) % TILE), (0, 0)))
    packed = aligned((len(whole) // TILE, whole.shape[1], TILE), np.float32)
    packed[...] = whole.reshape(len(packed), TILE, -1).transpose(0, 2, 1)
    return packed


@branch
def dense(layer: np.ndarray, inputs: np.ndarray, outputs: np.ndarray, row: int, floor: np.float32) -> None:
    """Apply the layer to `ROWS` rows, and write them to `outputs` from `row` on, no lower than `floor`."""
    size, stride, width = layer.shape[1] - 1, inputs.shape[1], outputs.shape[1]
    for column in range(0, width, _HELD):
        base = column // TILE * (size + 1) * TILE + column % TILE
        a = b = c = d = load(layer, base + size * TILE, _HELD)
        for index in range(size):
            weights = load(layer, base + index * TILE, _HELD)
            a = multiply_add(weights, item(inputs, index), a)
            b = multiply_add(weights, item(inputs, stride + index), b)
            c = multiply_add(weights, item(inputs, 2 * stride + index), c)
            d = multiply_add(weights, item(inputs, 3 * stride + index), d)
        at = row * width + column
        store(outputs, at, maximum(a, floor))
        store(outputs, at + width, maximum(b, floor))
        store(outputs, at + 2 * width, maximum(c, floor))
        store(outputs, at + 3 * width, maximum(d, floor))
