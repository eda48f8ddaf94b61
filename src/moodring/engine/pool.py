"""A window's features: the convolution by table look-up, its ReLU, and max and mean pooling."""

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import HELD_BYTES, convert, fill, item, load, maximum, prefetch, store
from moodring.text.pieces import EDGE

TAPS = 3  # a token's left neighbour, itself, and its right neighbour
FILTER_TILE = 128
LONGEST_WINDOW = 32767 // (TAPS * 127)  # tokens whose activations can be summed in int16
FEATURE_STEPS = 32  # in one step of the table, so that a mean keeps its fraction
HIGHEST_FEATURE = TAPS * 127 * FEATURE_STEPS
_HELD = HELD_BYTES  # filters: two sums of int16 take the room of four of float32
_CACHE_LINE = 64
_AHEAD = 48  # tokens


@step
def _tap(table: np.ndarray, token: int, tap: int, column: int) -> np.ndarray:
    return convert(load(table, (token * TAPS + tap) * table.shape[2] + column, _HELD), np.int16)


@step
def _fetch_early(table: np.ndarray, token: int, column: int) -> None:
    for tap in range(TAPS):
        for line in range(0, _HELD, _CACHE_LINE):
            prefetch(table, (token * TAPS + tap) * table.shape[2] + column + line)


@step
def pool(table: np.ndarray, ids: np.ndarray, start: int, end: int, features: np.ndarray, row: int) -> None:
    """Write `[filters]` maxima and then `[filters]` means to `features[row]`, in int16."""
    filters, edge = table.shape[2], int64(EDGE)
    for column in range(0, filters, _HELD):
        highest = summed = fill(np.int16(0), _HELD)
        left = edge
        for at in range(start, end):
            _fetch_early(table, int64(item(ids, min(at + _AHEAD, len(ids) - 1))), column)
            token = int64(item(ids, at))
            right = int64(item(ids, at + 1)) if at + 1 < end else edge
            activation = maximum(
                _tap(table, left, int64(0), column)
                + _tap(table, token, int64(1), column)
                + _tap(table, right, int64(2), column),
                0,
            )
            highest, summed, left = maximum(highest, activation), summed + activation, token
        base = row * 2 * filters + column
        store(features, base, highest * FEATURE_STEPS)
        means = convert(summed, np.float32) * (FEATURE_STEPS / max(end - start, 1))
        store(features, base + filters, convert(means + 0.5, np.int16))
