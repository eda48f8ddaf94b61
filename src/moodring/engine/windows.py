"""Cutting long texts into windows of about a message's length, and joining the windows' logits again."""

from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import kernel, step
from moodring.compiled.lanes import fill, load, maximum, store, where

_LANES = 16


class Windowing(NamedTuple):
    size: int = 64  # tokens
    overlap: int = 8  # so that a phrase on a boundary is whole in one of the two

    def most(self, texts: int, tokens: int) -> int:
        return texts + tokens // (self.size - self.overlap)


@step
def _window_count(tokens: int, size: int, overlap: int) -> int:
    return 1 if tokens <= size else (tokens - overlap - 1) // (size - overlap) + 1


@kernel
def cut_windows(bounds: np.ndarray, size: int, overlap: int, windows: np.ndarray) -> int:
    """Fill rows of `windows` with start, end and text number; return how many. A text's are equally long."""
    found = 0
    for text in range(len(bounds) - 1):
        start, tokens = bounds[text], bounds[text + 1] - bounds[text]
        count = _window_count(tokens, size, overlap)
        for index in range(count):
            windows[found, 0] = start + (index * (tokens - overlap) // count if index else 0)
            last = index == count - 1
            windows[found, 1] = start + (
                tokens if last else (index + 1) * (tokens - overlap) // count + overlap
            )
            windows[found, 2] = text
            found += 1
    return found


@step
def join_windows(logits: np.ndarray, windows: np.ndarray, found: int, worst: np.ndarray) -> None:
    """Leave each text's logits in its own row: the highest where `worst` is set, else the mean."""
    width, start = logits.shape[1], 0
    while start < found:
        text, end = windows[start, 2], start + 1
        while end < found and windows[end, 2] == text:
            end += 1
        for column in range(0, width if end - 1 > text else 0, _LANES):
            summed, highest = fill(np.float32(0), _LANES), fill(np.float32(-np.inf), _LANES)
            for window in range(start, end):
                values = load(logits, window * width + column, _LANES)
                summed, highest = summed + values, maximum(highest, values)
            joined = where(load(worst, column, _LANES) == 0, summed / (end - start), highest)
            store(logits, text * width + column, joined)
        start = end
