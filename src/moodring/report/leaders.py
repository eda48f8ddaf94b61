"""Keeping the few rows that score highest under each key, out of any number."""

import numpy as np
import pyarrow as pa

_OFFERS_BETWEEN_CUTS = 8192


class Leaders:
    """Of rows that score alike, the earlier wins. With `distinct`, a text is kept once under a key."""

    def __init__(self, size: int, keys: int = 1, distinct: bool = False) -> None:
        self.size, self._distinct, self._floors = size, distinct, np.full(keys, -np.inf)
        whole = np.empty(0, np.int64)
        self._parts = [(whole, np.empty(0), whole, whole)]  # keys, scores, rows, and what tells rows apart
        self._offers = 0

    def offer(self, batch: pa.RecordBatch, places: np.ndarray, keys: np.ndarray, scores: np.ndarray) -> None:
        """Offer the rows at `places` of a batch with `row` and `text`. A key below zero is passed over."""
        if not len(self._floors):
            return
        chosen = np.flatnonzero((keys >= 0) & (scores > self._floors[np.maximum(keys, 0)]))
        if not len(chosen):
            return
        rows = marks = batch["row"].to_numpy()[places[chosen]]
        if self._distinct:
            marks = np.fromiter(map(hash, batch["text"].take(places[chosen]).to_pylist()), np.int64)
        self._parts.append((keys[chosen], scores[chosen], rows, marks))
        self._offers += len(chosen)
        if self._offers > _OFFERS_BETWEEN_CUTS:
            self._cut()

    def best(self) -> dict[int, dict[int, float]]:
        """For each key, its rows with their scores, the highest first."""
        self._cut()
        found: dict[int, dict[int, float]] = {}
        for key, score, row in zip(*(column.tolist() for column in self._parts[0][:3]), strict=True):
            found.setdefault(key, {})[row] = score
        return found

    def _cut(self) -> None:
        keys, scores, rows, marks = map(np.concatenate, zip(*self._parts, strict=True))
        order = np.lexsort((rows, -scores, keys))
        if self._distinct:
            order = order[np.sort(np.unique(marks[order] + keys[order], return_index=True)[1])]
        ranks = np.arange(len(order)) - np.searchsorted(keys[order], keys[order])
        last, kept = order[ranks == self.size - 1], order[ranks < self.size]
        self._floors[keys[last]] = scores[last]
        self._parts, self._offers = [(keys[kept], scores[kept], rows[kept], marks[kept])], 0
