"""Telling which script a word is in, and writing in another script from a face that is drawn with it."""

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import item
from moodring.text.characters import WORDLIKE
from moodring.text.decode import utf8_character
from moodring.text.normalise import Normal

# A `scripts` table has one of these for each code point.
OTHER = 0  # also a word with a digit, or with letters of several scripts
BREAK = 1  # may stand beside a word: a space, a sentence's punctuation or an emoji
MARK = 2  # belongs to the letter before it
LATIN = 3  # each higher number is another script
CODE_POINTS = 0x110000

_APOSTROPHE = ord("'")
_SURELY_A_WORD = 4  # letters
_SYLLABLE = 3  # bytes. An alphabet's letters have two, and one of those alone is a symbol, as in mathematics


@step
def script_of(scripts: np.ndarray, text: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """The one script of `text[start:end]`, and its number of letters."""
    script, letters, at = int64(MARK), int64(0), start
    while at < end:
        point, at = utf8_character(text, at, end)
        own = int64(item(scripts, point))
        if own != MARK and point != _APOSTROPHE:
            script = own if letters == 0 or own == script else int64(OTHER)
            letters += 1
    return script, letters


@step
def _is_break(scripts: np.ndarray, text: np.ndarray, at: int) -> bool:
    """Whether the character that has this byte is a break. So is the zero that ends a text."""
    while item(text, at) & 0xC0 == 0x80:
        at -= 1
    return item(scripts, utf8_character(text, at, at + 4)[0]) == BREAK


@step
def is_writing(scripts: np.ndarray, normal: Normal, start: int, end: int, letters: int, opens: bool) -> bool:
    """A face such as `(ノಠ益ಠ)ノ` borrows letters a few at a time, and sets them among other signs."""
    if letters >= _SURELY_A_WORD:
        return True
    if start and not (item(normal.kinds, start - 1) & WORDLIKE or _is_break(scripts, normal.text, start - 1)):
        return False
    return letters > 1 or (opens and end - start >= _SYLLABLE and _is_break(scripts, normal.text, end))
