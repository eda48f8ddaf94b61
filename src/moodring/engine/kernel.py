"""The whole network, from token ids to logits."""

import numpy as np

from moodring.compiled.jit import kernel
from moodring.compiled.lanes import aligned
from moodring.engine.dense import ROWS, TILE, dense, pack
from moodring.engine.hidden import hidden_layer, pack_hidden
from moodring.engine.pool import FEATURE_STEPS, FILTER_TILE, TAPS, pool
from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing, cut_windows, join_windows
from moodring.text.tokeniser import Tokens

_EXPANSION_ROWS = 512  # few enough to stay in the cache


class Engine:
    """Weights expanded into tables, ready to score."""

    def __init__(self, weights: Weights, windowing: Windowing) -> None:
        if not weights.fit_together(len(weights.embeddings), len(weights.head_biases)):
            raise ValueError(f"the weights' shapes must match, with a multiple of {FILTER_TILE} filters")
        self._windowing = windowing
        self.table = aligned((len(weights.embeddings), TAPS, len(weights.table_scales)), np.int8)
        for start in range(0, len(self.table), _EXPANSION_ROWS):
            rows = slice(start, start + _EXPANSION_ROWS)
            self.table[rows] = np.rint(weights.contributions(rows) / weights.table_scales).clip(-127, 127)
        feature_scales = np.tile(weights.table_scales, 2) / FEATURE_STEPS
        self._hidden = pack_hidden(weights.hidden * feature_scales, weights.hidden_biases)
        self._heads = pack(weights.heads, weights.head_biases)
        self._worst = np.pad(weights.worst_window, (0, TILE)).astype(np.float32)
        self._layers = (self.table, *self._hidden, self._heads, self._worst)

    def logits(self, tokens: Tokens, outputs: int) -> np.ndarray:
        """`[texts, at least outputs]`: only the heads that are asked for are computed."""
        texts = len(tokens.bounds) - 1
        most = self._windowing.most(texts, len(tokens.ids)) + ROWS
        logits = np.empty((most, min(-(-outputs // TILE), len(self._heads)) * TILE), np.float32)
        features = np.empty((ROWS, 2 * self.table.shape[2]), np.int16)
        hidden = np.empty((ROWS, len(self._hidden[0]) * TILE), np.float32)
        windows = np.empty((most, 3), np.int64)
        _score(*tokens, *self._windowing, *self._layers, windows, features, hidden, logits)
        return logits[:texts]


@kernel
def _score(
    ids: np.ndarray,
    bounds: np.ndarray,
    size: int,
    overlap: int,
    table: np.ndarray,
    hidden_weights: np.ndarray,
    hidden_terms: np.ndarray,
    heads: np.ndarray,
    worst: np.ndarray,
    windows: np.ndarray,
    features: np.ndarray,
    hidden: np.ndarray,
    logits: np.ndarray,
) -> None:
    found = cut_windows(bounds, size, overlap, windows)
    for first in range(0, found, ROWS):
        for row in range(ROWS):
            start, end = (windows[first + row, 0], windows[first + row, 1]) if first + row < found else (0, 0)
            pool(table, ids, start, end, features, row)
        hidden_layer(hidden_weights, hidden_terms, features, hidden)
        dense(heads, hidden, logits, first, np.float32(-np.inf))
    join_windows(logits, windows, found, worst)
