"""Keeping the messages that score highest, out of any number, with repeats of a text counted as one."""

import numpy as np
import pyarrow as pa

_AUTHORS_A_TEXT = 5
_ROWS_BETWEEN_CUTS, _BYTES_BETWEEN_CUTS = 4096, 4 << 20


class Shortlist:
    def __init__(self, size: int) -> None:
        self._size, self._floor = size, -np.inf
        self._parts: list[pa.RecordBatch] = []
        self._rows = self._bytes = 0

    def offer(self, messages: pa.RecordBatch, eligible: np.ndarray, scores: np.ndarray) -> None:
        """`messages` has the columns `text` and `author`, and any others to be kept with them."""
        chosen = np.flatnonzero(eligible & (scores >= self._floor))
        if not len(chosen):
            return
        part = messages.take(chosen).append_column("score", pa.array(scores[chosen]))
        self._parts.append(part.append_column("repeats", pa.array(np.ones(len(chosen), np.int64))))
        self._rows, self._bytes = self._rows + len(chosen), self._bytes + part.nbytes
        if self._rows > _ROWS_BETWEEN_CUTS or self._bytes > _BYTES_BETWEEN_CUTS:
            self._parts, self._rows, self._bytes = [self._cut()], 0, 0

    def best(self) -> pa.RecordBatch | None:
        """Highest first. A text has a row for each of its first few authors; the first has its repeats."""
        return self._cut() if self._parts else None

    def _cut(self) -> pa.RecordBatch:
        """A text always has one score and the earlier wins a tie, so one that is cut can never come back."""
        rows = pa.concat_batches(self._parts)
        texts, authors = (_numbered(rows[name]) for name in ("text", "author"))
        _, firsts = np.unique(texts, return_index=True)
        scores = rows["score"].to_numpy()[firsts]
        places = np.argsort(np.argsort(-scores, kind="stable"))[texts]
        if len(scores) >= self._size:
            self._floor = np.sort(scores)[-self._size]
        _, pairs = np.unique(texts * len(rows) + authors, return_index=True)
        kept = pairs[np.lexsort((pairs, places[pairs]))]
        turns = np.arange(len(kept)) - np.searchsorted(places[kept], places[kept])
        wanted = (places[kept] < self._size) & (turns < _AUTHORS_A_TEXT)
        repeats = np.bincount(texts, rows["repeats"].to_numpy()).astype(np.int64)[texts[kept]] * (turns == 0)
        return (
            rows.drop_columns("repeats")
            .take(kept[wanted])
            .append_column("repeats", pa.array(repeats[wanted]))
        )


def _numbered(column: pa.Array) -> np.ndarray:
    return column.dictionary_encode().indices.to_numpy().astype(np.int64)
