"""The hidden layer, which is most of the arithmetic. In int16 it takes half the time of `dense`."""

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import (
    HELD_BYTES,
    aligned,
    convert,
    fill,
    load,
    maximum,
    multiply_add,
    pair_products,
    store,
)
from moodring.engine.dense import TILE
from moodring.engine.pool import HIGHEST_FEATURE

HIDDEN_ROWS = 4
_HELD = HELD_BYTES // 4  # units
_HELD_WEIGHTS = 2 * _HELD
_HIGHEST_SUM = 2e9  # within int32, with room for rounding


def pack_hidden(weights: np.ndarray, biases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`[units, inputs]` to int16 `[tiles, inputs / 2, TILE, 2]`, and a row each of scales and of biases."""
    weights = np.pad(weights.astype(float), ((0, -len(biases) % TILE), (0, 0)))
    sizes = np.abs(weights)
    scales = np.maximum(sizes.sum(axis=1) * HIGHEST_FEATURE / _HIGHEST_SUM, sizes.max(axis=1) / 32767).clip(
        1e-30
    )
    packed = aligned((len(weights) // TILE, weights.shape[1] // 2, TILE, 2), np.int16)
    packed[...] = np.rint(weights / scales[:, None]).reshape(len(packed), TILE, -1, 2).transpose(0, 2, 1, 3)
    return packed, np.array([scales, np.pad(biases, (0, len(scales) - len(biases)))], np.float32)


@step
def _activate(sums: np.ndarray, terms: np.ndarray, unit: int, hidden: np.ndarray, row: int) -> None:
    scales, biases = load(terms, unit, _HELD), load(terms, terms.shape[1] + unit, _HELD)
    store(
        hidden,
        row * hidden.shape[1] + unit,
        maximum(multiply_add(convert(sums, np.float32), scales, biases), 0),
    )


@step
def hidden_layer(weights: np.ndarray, terms: np.ndarray, features: np.ndarray, hidden: np.ndarray) -> None:
    """From the first `HIDDEN_ROWS` of `features` to those of `hidden`, through a ReLU."""
    size = features.shape[1]
    for unit in range(0, hidden.shape[1], _HELD):
        base = unit // TILE * size * TILE + 2 * (unit % TILE)
        a = b = c = d = fill(np.int32(0), _HELD)
        for index in range(0, size, 2):
            pairs = load(weights, base + index * TILE, _HELD_WEIGHTS)
            a = a + pair_products(pairs, load(features, index, 2))
            b = b + pair_products(pairs, load(features, size + index, 2))
            c = c + pair_products(pairs, load(features, 2 * size + index, 2))
            d = d + pair_products(pairs, load(features, 3 * size + index, 2))
        _activate(a, terms, unit, hidden, int64(0))
        _activate(b, terms, unit, hidden, int64(1))
        _activate(c, terms, unit, hidden, int64(2))
        _activate(d, terms, unit, hidden, int64(3))
