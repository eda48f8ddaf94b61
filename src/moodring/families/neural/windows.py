"""Texts as windows of word numbers, so that a long one is read whole."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from moodring.compiled.jit import int64, kernel
from moodring.text import lookup

PADDING, UNKNOWN, FIRST_WORD = range(3)
_BLANK, _NEWLINE = b" \n"


class Windows(NamedTuple):
    ids: np.ndarray  # every text's, one after another
    bounds: np.ndarray  # [windows + 1]
    counts: np.ndarray  # [texts]: how many windows each has

    @classmethod
    def of(cls, lines: bytes, numbers: np.ndarray, size: int) -> Self:
        """From `lines_of` and `numbered`. A text is cut evenly into the fewest windows that hold it."""
        texts = lines.count(_NEWLINE)
        most = len(lines) // 2 + texts
        made = np.empty(most, np.int32), np.empty(most // size + texts + 1, int), np.empty(texts, int)
        windows = _cut(np.frombuffer(lines + bytes(lookup.PADDING), np.uint8), numbers, size, *made)
        ids, bounds, counts = made
        return cls(ids[: bounds[windows]], bounds[: windows + 1], counts)

    @property
    def lengths(self) -> np.ndarray:
        return self.bounds[1:] - self.bounds[:-1]

    def padded(self, windows: np.ndarray, width: int) -> np.ndarray:
        """`[windows, width]`, with the padding after the words."""
        rows = np.empty((len(windows), width), int)
        _pad(self.ids, self.bounds, np.ascontiguousarray(windows), rows)
        return rows


def numbered(vocabulary: Sequence[str]) -> np.ndarray:
    """A hash table of the words' numbers."""
    numbers = np.arange(len(vocabulary)) + FIRST_WORD
    return lookup.build_slots([word.encode() for word in vocabulary], np.zeros_like(numbers), numbers)


def distinct(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Numbers with few repeats, the padding first, and where among them each of `ids` is."""
    found, places = np.empty(ids.size + 1, int), np.empty_like(ids)
    recent = np.zeros(1 << ids.size.bit_length(), np.int32)
    return found[: _gather(ids.ravel(), recent, found, places.ravel())], places


@kernel
def _cut(
    lines: np.ndarray, numbers: np.ndarray, size: int, ids: np.ndarray, bounds: np.ndarray, counts: np.ndarray
) -> int:
    """A blank text gets an unknown word."""
    at = words = windows = bounds[0] = int64(0)
    for text in range(len(counts)):
        first = words
        while lines[at] != _NEWLINE:
            start = at
            while lines[at] != _BLANK:
                at += 1
            ids[words] = max(lookup.find(numbers, lines, start, at, int64(0)), UNKNOWN)
            at, words = at + 1, words + 1
        if words == first:
            ids[words] = UNKNOWN
            words += 1
        counts[text] = count = -((first - words) // size)
        for part in range(1, count + 1):
            bounds[windows + part] = first + (words - first) * part // count
        at, windows = at + 1, windows + count
    return windows


@kernel
def _pad(ids: np.ndarray, bounds: np.ndarray, windows: np.ndarray, rows: np.ndarray) -> None:
    for row in range(len(rows)):
        start, end = bounds[windows[row]], bounds[windows[row] + 1]
        for place in range(rows.shape[1]):
            rows[row, place] = ids[start + place] if start + place < end else PADDING


@kernel
def _gather(ids: np.ndarray, recent: np.ndarray, found: np.ndarray, places: np.ndarray) -> int:
    """`recent` has the place of the last number with the same low bits."""
    found[0], count = PADDING, 1
    for at in range(len(ids)):
        slot = ids[at] & (len(recent) - 1)
        if ids[at] != PADDING and found[recent[slot]] != ids[at]:
            found[count], recent[slot] = ids[at], count
            count += 1
        places[at] = PADDING if ids[at] == PADDING else recent[slot]
    return count
