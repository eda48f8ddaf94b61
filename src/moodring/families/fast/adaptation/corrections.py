"""Weights for tokens and pairs of neighbours, whose sum is added to some of a network's logits."""

import numpy as np

from moodring.compiled.jit import direct, int64, kernel
from moodring.compiled.lanes import aligned, fill, item, load, store
from moodring.families.fast.adaptation.pairs import find_pair, joined, key_room, pair_slots, parted
from moodring.text.pieces import EDGE
from moodring.text.tokeniser import Tokens

_LANES = 8
_MESSAGE = 32  # tokens


def features(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys that one text has, and how much of each one's weight it gets."""
    padded = np.concatenate([[EDGE], ids, [EDGE]])
    keys, counts = np.unique(np.append(ids, joined(padded[:-1], padded[1:])), return_counts=True)
    return keys, counts * _share(len(ids))


@kernel
def _share(tokens: int) -> float:
    """A word counts for less in a longer text. Past a message's length, repeating a text changes nothing."""
    return np.sqrt(min(tokens, _MESSAGE)) / max(tokens, 1)


class Corrections:
    """`keys` are tokens and joined pairs, `columns` are outputs, and `weights` is `[keys, columns]`."""

    def __init__(self, tokens: int, keys: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> None:
        self.keys, self.columns = keys.astype(np.int64), columns.astype(np.int64)
        self.weights, sides = weights.astype(np.float32), np.array(parted(self.keys))
        if (
            weights.shape != (len(keys), len(columns))
            or (sides >= tokens).any()
            or (self.keys < 0).any()
            or (self.columns < 0).any()
        ):
            raise ValueError("the corrections do not fit the model")
        self._table = aligned((len(keys) + 1, len(columns) + -len(columns) % _LANES), np.float32)
        self._table[1:, : len(columns)] = weights  # the first row is for what has no weight
        single, self._rows = self.keys < tokens, np.zeros(tokens, np.int32)
        self._rows[self.keys[single]] = np.flatnonzero(single) + 1
        self._slots = pair_slots(self.keys[~single], np.flatnonzero(~single))

    def add(self, tokens: Tokens, logits: np.ndarray) -> None:
        known = self._rows, self._slots, self._table, self.columns
        _add(*tokens, *known, key_room(), np.empty(_LANES, np.float32), logits)

    def export(self) -> dict[str, np.ndarray]:
        return {"keys": self.keys, "columns": self.columns, "weights": self.weights}


@direct
@kernel
def _add(
    ids: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    slots: np.ndarray,
    table: np.ndarray,
    columns: np.ndarray,
    room: np.ndarray,
    sums: np.ndarray,
    logits: np.ndarray,
) -> None:
    width = table.shape[1]
    for first in range(0, width, _LANES):
        if columns[first] >= logits.shape[1]:
            break
        for text in range(len(bounds) - 1):
            start, end = item(bounds, text), item(bounds, text + 1)
            summed, left = fill(np.float32(0), _LANES), int64(EDGE)
            for at in range(start, end):
                token = int64(item(ids, at))
                own, pair = int64(item(rows, token)), find_pair(slots, left, token, room) + 1
                both = load(table, own * width + first, _LANES) + load(table, pair * width + first, _LANES)
                summed, left = summed + both, token
            last = find_pair(slots, left, int64(EDGE), room) + 1
            store(sums, 0, summed + load(table, last * width + first, _LANES))
            share = _share(end - start)
            for at in range(first, min(first + _LANES, len(columns))):
                if columns[at] < logits.shape[1]:
                    logits[text, columns[at]] += sums[at - first] * share
