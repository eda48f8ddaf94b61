"""Splitting letters that were run together into the likeliest words.

By Zipf's law, a word's rank in the vocabulary tells how rare it is. Its cost is the surprise, in bits.
"""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.text.lookup import ABSENT, find
from moodring.text.normalise import LONGEST_RUN
from moodring.text.pieces import RESERVED, WHOLE

_STEPS = 8  # in a bit
_COMMONEST = 3  # the bits that the first word of a vocabulary costs
_HEAD_START = 7  # bits by which the first few words may overspend
_LONGEST_WORD = 16
_NEVER = 1 << 30
_COST, _TOKEN, _START = range(3)  # the columns of `splits`, for the best words that end at each letter


@step
def _cost(token: int) -> int:
    """A float's exponent and first few bits are near enough to its logarithm."""
    return (np.float32(token - RESERVED + 1).view(np.int32) >> 20) + (_COMMONEST - 127) * _STEPS


@branch
def split_words(
    slots: np.ndarray,
    text: np.ndarray,
    start: int,
    end: int,
    bits: float,
    splits: np.ndarray,
    ids: np.ndarray,
    count: int,
) -> int:
    """Write the words' ids from `ids[count]` on, if they cost at most `bits` a letter. Return the count."""
    size = end - start
    if size > LONGEST_RUN:
        return count
    splits[0, _COST] = 0
    for at in range(1, size + 1):
        splits[at, _COST] = _NEVER
    most = bits * size * _STEPS
    for at in range(size):
        spent = splits[at, _COST]
        if spent > min(most, (bits * at + _HEAD_START) * _STEPS):
            continue
        for stop in range(at + 1, min(size, at + _LONGEST_WORD) + 1):
            token = find(slots, text, start + at, start + stop, int64(WHOLE))
            if token != ABSENT and spent + _cost(token) < splits[stop, _COST]:
                splits[stop, _COST], splits[stop, _TOKEN], splits[stop, _START] = (
                    spent + _cost(token),
                    token,
                    at,
                )
    if splits[size, _COST] > most:
        return count
    at, words = size, int64(0)
    while at:
        at, words = int64(splits[at, _START]), words + 1
    at = size
    for index in range(words):
        ids[count + words - 1 - index], at = splits[at, _TOKEN], int64(splits[at, _START])
    return count + words
