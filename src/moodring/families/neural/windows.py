"""Texts as windows of word numbers, so that a long one is read whole."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np

PADDING, UNKNOWN, FIRST_WORD = range(3)


class Windows(NamedTuple):
    ids: np.ndarray  # every text's, one after another
    bounds: np.ndarray  # [windows + 1]
    counts: np.ndarray  # [texts]: how many windows each has

    @classmethod
    def of(cls, texts: Iterable[list[str]], numbers: Mapping[str, int], size: int) -> Self:
        """A text is cut evenly into the fewest windows that hold it. A blank one gets an unknown word."""
        ids, bounds, counts = array("i"), [0], []
        for words in texts:
            ids.extend(map(numbers.get, words or [""], repeat(UNKNOWN)))
            start = bounds[-1]
            length = len(ids) - start
            counts.append(count := -(-length // size))
            bounds += [start + length * part // count for part in range(1, count + 1)]
        return cls(np.asarray(ids), np.array(bounds), np.array(counts, int))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.bounds)

    def padded(self, windows: np.ndarray, width: int) -> np.ndarray:
        """`[windows, width]`, with the padding after the words."""
        places = self.bounds[windows, None] + np.arange(width)
        return np.where(places < self.bounds[windows + 1, None], self.ids.take(places, mode="clip"), PADDING)

    def mean_per_text(self, values: np.ndarray) -> np.ndarray:
        sums = np.add.reduceat(values, self.counts.cumsum() - self.counts)
        return sums / self.counts[:, None].astype(values.dtype)


def numbered(vocabulary: Iterable[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(vocabulary, FIRST_WORD)}
