"""Reading words that are written to slip past a filter: "b!tch", "id**io**t", "l o s e r", a Cyrillic о.

A reading counts only if the vocabulary knows it, so "thanks!great" stays two words.
"""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import first, item, load
from moodring.text.characters import (
    ACCENT,
    DIGIT,
    LETTER,
    LOOKALIKE_POINTS,
    UPPER,
    WORDLIKE,
)
from moodring.text.decode import utf8_character
from moodring.text.lookup import ABSENT, find
from moodring.text.normalise import LONGEST_RUN, Normal
from moodring.text.pieces import WHOLE, Pieces
from moodring.text.splitting import split_words
from moodring.text.words import MENTION, SIGN, TAGGED

# Where a sign may be part of a word, by its first byte. Two of those open signs such as £ and €.
_INSIDE, _OPENING, _CLOSING = 1, 2, 4
_PLACES = np.zeros(256, np.uint8)
_PLACES[list(b"*_.-~\xc2\xe2")] = _INSIDE
_PLACES[list(b"!|@+")] = _INSIDE | _OPENING
_PLACES[ord("$")] = _INSIDE | _OPENING | _CLOSING

_AT, _DOT, _STAR, _DOLLAR, _BANG, _APOSTROPHE, _A, _I, _L = b"@.*$!'ail"
_HYPHEN, _UNDERSCORE, _BAR, _PLUS, _TILDE, _POUND_LEAD, _EURO_LEAD = b"-_|+~\xc2\xe2"
_RUN = 32
_LONGEST_DISGUISE = 40  # bytes
_FEWEST_LETTERS = 3
_FEWEST_STARRED = 5  # a star in a shorter word hides a letter, and "c*nt" is not "cnt"
_WIDEST_GAP = 6  # bytes between spaced letters: enough for an emoji and its spaces
_SPACED_BITS = 6.0  # that a letter may cost. Few runs of single letters are anything but words


@step
def _lanes_of(normal: Normal, at: int, kinds: int) -> np.ndarray:
    return load(normal.kinds, at, _RUN) & kinds != 0


@step
def _broken(normal: Normal, at: int) -> np.ndarray:
    """For each of a run of bytes, whether it ends a word's first part, or opens a word with a sign."""
    byte, sign, letters = load(normal.text, at, _RUN), load(normal.text, at + 1, _RUN), int64(LETTER)
    joins = (sign == _DOT) | (sign == _HYPHEN)
    masks = (sign == _BANG) | (sign == _AT) | (sign == _BAR) | (sign == _PLUS)
    wide = (
        (sign == _STAR)
        | (sign == _TILDE)
        | (sign == _UNDERSCORE)
        | (sign == _POUND_LEAD)
        | (sign == _EURO_LEAD)
    )
    near = (joins & _lanes_of(normal, at + 2, letters)) | (
        (masks | wide) & _lanes_of(normal, at + 2, int64(WORDLIKE))
    )
    far = wide & (_lanes_of(normal, at + 3, letters) | _lanes_of(normal, at + 4, letters))
    opens = ((byte == _DOLLAR) | (byte == _BANG)) & _lanes_of(normal, at + 1, letters)
    return (_lanes_of(normal, at, int64(WORDLIKE)) & (near | far | (sign == _DOLLAR))) | opens


@step
def _spaced(normal: Normal, at: int) -> np.ndarray:
    """Likewise, whether it is a single letter that no longer word follows closely."""
    before, after = load(normal.kinds, at - 1, _RUN), load(normal.kinds, at + 1, _RUN)
    third, fourth = load(normal.kinds, at + 3, _RUN), load(normal.kinds, at + 4, _RUN)
    single = _lanes_of(normal, at, int64(LETTER)) & ((before | after) & WORDLIKE == 0)
    near, beyond = load(normal.kinds, at + 2, _RUN), load(normal.kinds, at + 5, _RUN)
    no_word = (near & third & LETTER == 0) & (third & fourth & LETTER == 0) & (fourth & beyond & LETTER == 0)
    return single & no_word & (load(normal.text, at + 1, _RUN) != _APOSTROPHE)


@step
def next_suspect(normal: Normal, at: int, end: int) -> int:
    """The next byte that may be in a disguise, or `end` or more. Most texts have none."""
    while at < end:
        found = first(_broken(normal, at) | _spaced(normal, at))
        at += found
        if found < _RUN:
            break
    return at


@step
def has_stand_in(normal: Normal, start: int, end: int) -> bool:
    """Whether a word has a digit, or a letter that is not ASCII, near its start."""
    kinds = load(normal.kinds, start, _RUN)
    return (
        start + first((kinds == DIGIT) | ((kinds & LETTER != 0) & (load(normal.text, start, _RUN) >= 0x80)))
        < end
    )


@step
def _letter(pieces: Pieces, point: int, kind: int) -> int:
    capital = LOOKALIKE_POINTS * (kind == UPPER)
    return int64(item(pieces.lookalikes, capital + point)) if point < LOOKALIKE_POINTS else int64(0)


@step
def _is_latin(normal: Normal, at: int) -> bool:
    return at >= 0 and item(normal.kinds, at) & LETTER != 0 and item(normal.text, at) < 0x80


@branch
def _find_unmasked(pieces: Pieces, normal: Normal, start: int, end: int) -> int:
    """The token for `text[start:end]` with each stand-in read as its letter, and other signs left out."""
    size = latin = foreign = stars = int64(0)
    at, as_l = start, int64(0)
    while at < end:
        kind = int64(item(normal.kinds, at))
        point, at = utf8_character(normal.text, at, end)
        letter = _letter(pieces, point, kind)
        if letter:
            normal.spare[size] = letter
            as_l |= int64(letter == _I and point != _I) << size
            size += 1
            latin += kind & LETTER != 0 and point < 0x80
            foreign += kind & LETTER != 0 and point >= 0x80
        elif kind & WORDLIKE and kind != ACCENT:
            return ABSENT
        stars += point == _STAR and item(normal.text, at) != _STAR
    # "50s" and "100k" are numbers, and a word wholly of another alphabet is a disguise only among Latin ones.
    among_latin = latin > 0 or _is_latin(normal, start - 2) or _is_latin(normal, end + 1)
    enough = latin + foreign >= 2 or (latin + foreign == 1 and not item(normal.kinds, end - 2) & DIGIT)
    fewest = _FEWEST_STARRED if stars == 1 else _FEWEST_LETTERS if foreign < size else 1
    if not (among_latin and enough and size >= fewest and (latin + foreign < end - start)):
        return ABSENT
    token = find(pieces.slots, normal.spare, int64(0), size, int64(WHOLE))
    if token == ABSENT and as_l:
        for at in range(size):
            normal.spare[at] = _L if as_l >> at & 1 else normal.spare[at]
        token = find(pieces.slots, normal.spare, int64(0), size, int64(WHOLE))
    return token


@step
def _last_part(normal: Normal, words: np.ndarray, found: int, index: int) -> int:
    """The last row of a word that signs have broken up."""
    last = index
    for row in range(index + 1, found):
        start, end, role = int64(words[row, 0]), int64(words[row, 1]), words[row, 2]
        if start != words[row - 1, 1] or end - words[index, 0] > _LONGEST_DISGUISE or role == TAGGED:
            break
        place = item(_PLACES, item(normal.text, start))
        pause = item(normal.text, start) == _DOT == item(normal.text, start + 1)
        if role >= MENTION or (role == SIGN and (pause or not place)):
            break
        if role != SIGN or place & _CLOSING:
            last = row
    return last


@step
def _read_spaced(
    pieces: Pieces, normal: Normal, words: np.ndarray, found: int, index: int
) -> tuple[int, int]:
    """Copy a run of single letters to `spare`; return their number and the last one's row."""
    size, letters, last = int64(0), int64(0), index
    for row in range(index, found):
        start, end = int64(words[row, 0]), int64(words[row, 1])
        kind = int64(item(normal.kinds, start))
        point, after = utf8_character(normal.text, start, end)
        if size == LONGEST_RUN or start - words[last, 1] > _WIDEST_GAP or words[row, 2] >= MENTION:
            break
        letter = _letter(pieces, point, kind) if after == end else 0
        # A sign that touches a letter only parts it from the next.
        if letter and (kind & WORDLIKE or start > words[last, 1]):
            normal.spare[size] = letter
            size, letters, last = size + 1, letters + (kind & LETTER != 0), row
        elif kind & WORDLIKE:
            break
    return size if letters >= _FEWEST_LETTERS and 2 * letters > size else int64(0), last


@branch
def read_disguised(
    pieces: Pieces, normal: Normal, words: np.ndarray, found: int, index: int, ids: np.ndarray, count: int
) -> tuple[int, int]:
    """Write the ids of any disguise that opens at row `index`. Return the new count, and its last row."""
    start, role = int64(words[index, 0]), words[index, 2]
    if role == SIGN and not item(_PLACES, item(normal.text, start)) & _OPENING:
        return count, index
    if item(normal.kinds, start) & LETTER:
        size, last = _read_spaced(pieces, normal, words, found, index)
        if size:
            written = split_words(
                pieces.slots, normal.spare, int64(0), size, _SPACED_BITS, normal.paths, ids, count
            )
            if written > count:
                return written, last
    last = _last_part(normal, words, found, index)
    if words[last, 1] - start > _LONGEST_DISGUISE:
        return count, index
    ids[count] = token = _find_unmasked(pieces, normal, start, int64(words[last, 1]))
    return (count, index) if token == ABSENT else (count + 1, last)


@step
def find_mention_as_word(pieces: Pieces, normal: Normal, start: int, end: int) -> int:
    """A mention in mid-sentence may be a word that starts with an a."""
    if item(normal.text, start) != _AT or not _is_latin(normal, start - 2):
        return ABSENT
    normal.text[start] = _A
    token = find(pieces.slots, normal.text, start, end, int64(WHOLE))
    normal.text[start] = _AT
    return token
