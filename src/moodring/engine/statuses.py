"""Whether each text can be answered, as far as a glance at its bytes or its tokens tells."""

import numpy as np

from moodring.compiled.jit import direct, int64, kernel
from moodring.compiled.lanes import item

STATUSES = ("ok", "missing", "empty", "unsupported_language")
OK, MISSING, EMPTY, UNSUPPORTED_LANGUAGE, DOUBTFUL = range(len(STATUSES) + 1)  # the last awaits weighing

# The bytes that open a character from Greek to Korean in UTF-8. One of them is for signs and punctuation.
_FIRST_SCRIPT, _SCRIPTS, _SIGNS = np.uint8(0xCE), np.uint8(32), np.uint8(0xE2)
_BYTES_PER_LETTER = 5  # at most, in a text that is mostly in those scripts


@direct
@kernel
def screen_bytes(data: np.ndarray, offsets: np.ndarray, statuses: np.ndarray) -> bool:
    """Give each text a first status, in doubt if it seems to be in another script; tell whether any is."""
    any_doubtful = False
    for row in range(len(statuses)):
        start, end, letters = item(offsets, row), item(offsets, row + 1), np.int32(0)
        for at in range(start, end):
            byte = item(data, at)
            letters = np.int32(letters + ((np.uint8(byte - _FIRST_SCRIPT) < _SCRIPTS) & (byte != _SIGNS)))
        doubtful = letters * _BYTES_PER_LETTER > end - start
        statuses[row] = DOUBTFUL if doubtful else OK
        any_doubtful |= doubtful
    return any_doubtful


@direct
@kernel
def screen_tokens(ids: np.ndarray, bounds: np.ndarray, odds: np.ndarray, statuses: np.ndarray) -> bool:
    """Mark the texts that have no tokens, and those whose tokens' `odds` against English sum above zero.

    Tell whether any is in doubt. Without `odds`, none is.
    """
    any_doubtful = False
    for row in range(len(statuses)):
        start, end, summed = item(bounds, row), item(bounds, row + 1), int64(0)
        for at in range(start, end if len(odds) else start):
            summed += item(odds, item(ids, at))
        if item(statuses, row) == OK:
            statuses[row] = EMPTY if start == end else DOUBTFUL if summed > 0 else OK
        any_doubtful |= summed > 0
    return any_doubtful
