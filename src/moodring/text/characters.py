"""What each Unicode character is, and what it is read as.

The table is data (`recipes/characters.py` writes it), so that every Python version tokenises alike.
"""

from pathlib import Path

import numpy as np

# Kinds are bits, so that one test matches several.
LOWER = 1  # also a letter without case
UPPER = 2
DIGIT = 4
ACCENT = 8
PUNCTUATION = 16  # ASCII only
SYMBOL = 32  # a word by itself: an emoji, or a character of a script that is written without spaces
SPACE = 64
JOINER = 128  # makes one emoji of two
LETTER = LOWER | UPPER
WORDLIKE = LETTER | DIGIT | ACCENT

# A vocabulary keeps the rules that it was made with. The second version reads a joined emoji as one word,
# sees through disguises, and splits words that were run together.
FIRST_VERSION, VERSION = 1, 2

LOOKALIKE_POINTS = 0x2200
MOST_GROWTH = 3  # no character is read as more than three times its own bytes
PAGE_BITS = 7
PAGES = 0x110000 >> PAGE_BITS
FILE = Path(__file__).with_name("characters.npz")


def read_table() -> np.ndarray:
    """One int32 array of three parts, which refer to one another by position.

    - A page index: where the entries for each run of 128 code points start.
    - Replacements, `code point << 8 | kind`.
    - Entries, `position << 12 | count << 8 | kind`. With a kind, the character stands for itself. Without,
      it is replaced by the `count` characters at `position`: none, if it is invisible.
    """
    with np.load(FILE) as archive:
        return archive["table"]


def read_lookalikes() -> np.ndarray:
    """uint8 `[2, LOOKALIKE_POINTS]`: the letter that a character in normal form can stand for, or zero.

    The second row is for a character that was written as a capital, as a Greek N looks like a v when small.
    """
    with np.load(FILE) as archive:
        return archive["lookalikes"]
