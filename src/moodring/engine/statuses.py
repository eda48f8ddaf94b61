"""Whether each text can be answered, as far as its tokens tell."""

import numpy as np

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import item
from moodring.text.tokeniser import Tokens

STATUSES = ("ok", "missing", "empty", "unsupported_language")
OK, MISSING, EMPTY, UNSUPPORTED_LANGUAGE = range(len(STATUSES))

_NO_ODDS = np.empty(0, np.int8)


def screen(tokens: Tokens, odds: np.ndarray = _NO_ODDS) -> tuple[np.ndarray, bool]:
    """Each text's status, and whether any is foreign: its tokens' `odds` against English sum above zero."""
    statuses = np.empty(len(tokens.bounds) - 1, np.int32)
    return statuses, _screen(odds, tokens.ids, tokens.bounds, statuses)


@kernel
def _screen(odds: np.ndarray, ids: np.ndarray, bounds: np.ndarray, statuses: np.ndarray) -> bool:
    any_foreign = False
    for row in range(len(statuses)):
        start, end, summed = item(bounds, row), item(bounds, row + 1), int64(0)
        for at in range(start, end if len(odds) else start):
            summed += item(odds, item(ids, at))
        statuses[row] = EMPTY if start == end else UNSUPPORTED_LANGUAGE if summed > 0 else OK
        any_foreign |= summed > 0
    return any_foreign
