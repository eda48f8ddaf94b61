"""The whole network, from token ids to logits."""

import threading
from functools import partial
from math import lcm

import numpy as np

from moodring.compiled.jit import direct, kernel, step
from moodring.compiled.lanes import aligned, load, store
from moodring.engine.dense import ROWS, TILE, Linear, dense
from moodring.engine.hidden import HIDDEN_ROWS, hidden_layer, pack_hidden
from moodring.engine.pool import FEATURE_STEPS, FILTER_TILE, TAPS, pool
from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing, cut_windows, join_windows
from moodring.text.tokeniser import Tokens

_GROUP = lcm(HIDDEN_ROWS, ROWS)  # windows that go through the layers together
_EXPANSION_ROWS = 512  # few enough to stay in the cache


class _Rows(threading.local):
    """Each thread's room for the windows that it is working on."""

    def __init__(self, features: int, units: int) -> None:
        self.features, self.hidden = (
            aligned((_GROUP, features), np.int16),
            aligned((_GROUP, units), np.float32),
        )


class Engine:
    """Weights expanded into tables, ready to score."""

    def __init__(self, weights: Weights, windowing: Windowing) -> None:
        if not weights.fit_together(len(weights.embeddings), len(weights.head_biases)):
            raise ValueError(f"the weights' shapes must match, with a multiple of {FILTER_TILE} filters")
        self.table = aligned((len(weights.embeddings), TAPS, len(weights.table_scales)), np.int8)
        for start in range(0, len(self.table), _EXPANSION_ROWS):
            steps = weights.contributions(slice(start, start + _EXPANSION_ROWS))
            steps /= weights.table_scales
            self.table[start : start + len(steps)] = np.rint(steps, out=steps).clip(-127, 127, out=steps)
        feature_scales = np.tile(weights.table_scales, 2) / FEATURE_STEPS
        hidden, terms = pack_hidden(weights.hidden * feature_scales, weights.hidden_biases)
        heads = Linear(weights.heads, weights.head_biases).tiles
        worst = np.pad(weights.worst_window, (0, TILE)).astype(np.float32)
        self._windowing, self._widest = windowing, len(heads) * TILE
        self._kept = _Rows(len(feature_scales), terms.shape[1])
        self._score = partial(direct(_score), *windowing, self.table, hidden, terms, heads, worst)

    def logits(self, tokens: Tokens, outputs: int) -> np.ndarray:
        """`[texts, at least outputs]`: only the heads that are asked for are computed."""
        ids, bounds = tokens
        texts = len(bounds) - 1
        most = self._windowing.most(texts, len(ids))
        logits = np.empty((most, min(outputs + -outputs % TILE, self._widest)), np.float32)
        windows, kept = np.empty((most, 3), np.int64), self._kept
        self._score(ids, bounds, windows, kept.features, kept.hidden, logits)
        return logits[:texts]


@step
def _repeat(logits: np.ndarray, first: int, rows: int) -> None:
    """Fill rows with the one before them."""
    width = logits.shape[1]
    for at in range(first * width, (first + rows) * width, TILE):
        store(logits, at, load(logits, at - width, TILE))


@kernel
def _score(
    size: int,
    overlap: int,
    table: np.ndarray,
    hidden_weights: np.ndarray,
    hidden_terms: np.ndarray,
    heads: np.ndarray,
    worst: np.ndarray,
    ids: np.ndarray,
    bounds: np.ndarray,
    windows: np.ndarray,
    features: np.ndarray,
    hidden: np.ndarray,
    logits: np.ndarray,
) -> None:
    found = cut_windows(bounds, size, overlap, windows)
    for first in range(0, found, _GROUP):
        rows = min(_GROUP, found - first)
        if first and windows[first - 1, 0] == windows[first + rows - 1, 1]:  # no tokens, as when declined
            _repeat(logits, first, rows)
            continue
        for row in range(rows):
            pool(table, ids, windows[first + row, 0], windows[first + row, 1], features, row)
        for row in range(0, rows, HIDDEN_ROWS):
            hidden_layer(hidden_weights, hidden_terms, features[row:], hidden[row:])
        dense(heads, hidden, rows, logits[first:])
    join_windows(logits, windows, found, worst)
