"""Finding a word under its plain spelling: without stretches, accents, or digits for letters."""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import first, item, load
from moodring.text.characters import ACCENT, DIGIT, LETTER
from moodring.text.lookup import ABSENT, find
from moodring.text.normalise import Normal
from moodring.text.pieces import WHOLE

_DIGITS_AS_LETTERS = np.frombuffer(b"oizeasgtbg", np.uint8).copy()
_ZERO, _NINE = b"09"
_SPELLINGS = 8  # each of three stretched letters may be double or single
_RUN = 32
_LONGEST_REPEAT = 3  # of a punctuation mark


@step
def _respell(normal: Normal, start: int, end: int, singles: int) -> tuple[int, int]:
    """Copy a word to `spare` without accents and stretches; return its length and number of stretches.

    A stretched letter is left double, or single if its bit of `singles` is set.
    """
    text, kinds = normal.text, normal.kinds
    size, stretches, at = int64(0), int64(0), start
    while at < end:
        byte, kind, after = item(text, at), item(kinds, at), at + 1
        while byte < 0x80 and after < end and item(text, after) == byte:
            after += 1
        repeats = after - at
        if kind == ACCENT:
            repeats = 0
        elif kind & LETTER and repeats > 2:
            repeats = 2 - (singles << stretches % 3 >> 2 & 1)
            stretches += 1
        elif kind != DIGIT:
            repeats = min(repeats, _LONGEST_REPEAT)
        for _ in range(repeats):
            normal.spare[size] = byte
            size += 1
        at = after
    return size, stretches


@step
def _read_digits_as_letters(word: np.ndarray, size: int) -> bool:
    """Rewrite a disguised word such as "l0ser" behind itself, if it is mostly letters."""
    digits = 0
    for at in range(size):
        byte = item(word, at)
        is_digit = _ZERO <= byte <= _NINE
        word[size + at] = item(_DIGITS_AS_LETTERS, byte - _ZERO) if is_digit else byte
        digits += is_digit
    return 0 < 2 * digits < size


@step
def has_one_spelling(normal: Normal, start: int, end: int) -> bool:
    """True of most words: they are short, and have no stretch, accent or digit."""
    run = load(normal.text, start, _RUN)
    stretched = (run == load(normal.text, start + 1, _RUN)) & (run == load(normal.text, start + 2, _RUN))
    return start + first(stretched | (load(normal.kinds, start, _RUN) & (ACCENT | DIGIT) != 0)) >= end


@branch
def find_respelled(slots: np.ndarray, normal: Normal, start: int, end: int) -> tuple[int, int, int]:
    """The token for another spelling, or else the length of the plainest, in `spare`; and the stretches."""
    spare, zero = normal.spare, int64(0)
    token, size, stretches = int64(ABSENT), zero, zero
    for singles in range(_SPELLINGS + 1):  # the last round is the first again, to be split into pieces
        size, stretches = _respell(normal, start, end, singles % _SPELLINGS)
        if size < end - start:
            token = find(slots, spare, zero, size, int64(WHOLE))
        if token != ABSENT or not stretches:
            break
    if token == ABSENT and size <= 16 and _read_digits_as_letters(spare, size):
        token = find(slots, spare, size, 2 * size, int64(WHOLE))
    return token, size if token == ABSENT else zero, stretches
