"""Splitting letters that were run together into the likeliest words.

By Zipf's law, a word's rank in the vocabulary tells how rare it is. Its cost is the surprise, in bits.
"""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import item
from moodring.text.lookup import ABSENT, find
from moodring.text.normalise import LONGEST_RUN
from moodring.text.pieces import RESERVED, WHOLE

_STEPS = 8  # in a bit
_COMMONEST = 3  # the bits that the first word of a vocabulary costs
_HEAD_START = 7  # bits by which the first few words may overspend
_CHEAPEST = 5  # bits that a last word is taken to cost at least
_LONGEST_WORD = 14
_NEVER = 1 << 20


@step
def _cost(token: int) -> int:
    """A float's exponent and first few bits are near enough to its logarithm."""
    rank = np.float32(max(token - RESERVED + 1, 1))
    return int64(rank.view(np.int32) >> 20) + (_COMMONEST - 127) * _STEPS


@branch
def split_words(
    slots: np.ndarray,
    text: np.ndarray,
    start: int,
    end: int,
    bits: float,
    paths: np.ndarray,
    ids: np.ndarray,
    count: int,
) -> int:
    """Write the words' ids from `ids[count]` on, if they cost at most `bits` a letter. Return the count.

    `paths` gets the best words that end at each letter: their cost, above the last one's token and start.
    """
    size = end - start
    if size > LONGEST_RUN:
        return count
    paths[0] = 0
    for at in range(1, size + 1):
        paths[at] = _NEVER << 32
    most = bits * size * _STEPS
    for at in range(size):
        spent = item(paths, at) >> 32
        if spent > min(most - _CHEAPEST * _STEPS, (bits * at + _HEAD_START) * _STEPS):
            continue
        for stop in range(at + 1, min(size, at + _LONGEST_WORD) + 1):  # no branch, so look-ups overlap
            token = find(slots, text, start + at, start + stop, int64(WHOLE))
            path = (spent + _cost(token) + _NEVER * (token == ABSENT)) << 32 | (token & 0xFFFFFF) << 8 | at
            paths[stop] = min(item(paths, stop), path)
    if item(paths, size) >> 32 > most:
        return count
    at, words = size, int64(0)
    while at:
        at, words = item(paths, at) & 0xFF, words + 1
    at = size
    for index in range(words):
        ids[count + words - 1 - index], at = item(paths, at) >> 8 & 0xFFFFFF, item(paths, at) & 0xFF
    return count + words
