"""Turning words into token ids: whole if known, else respelled, else in pieces."""

from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import first, item, load
from moodring.text import words as roles
from moodring.text.characters import ACCENT, DIGIT, LETTER
from moodring.text.lookup import ABSENT, digest, find
from moodring.text.normalise import Normal
from moodring.text.words import character_size

# Ids that every vocabulary starts with.
EDGE = 0  # stands beyond both ends of a window
MENTION = 1
LINK = 2
CAPITALS = 3
STRETCH = 4
FIRST_BUCKET = 5  # characters that a vocabulary lacks share these by hash
BUCKETS = 251
RESERVED = FIRST_BUCKET + BUCKETS

# The groups of a vocabulary.
WHOLE = 0
HEAD = 1  # opens a word. Kept apart from whole words, so that "Cockburn" does not start with an insult
TAIL = 2
LONGEST_HEAD = 4  # in bytes. A longer opening is a whole word, as in "tarantula-s"

_DIGITS_AS_LETTERS = np.frombuffer(b"oizeasgtbg", np.uint8).copy()
_ZERO, _NINE = b"09"
_SPELLINGS = 8  # each of three stretched letters may be double or single
_RUN = 32
_LONGEST_REPEAT = 3  # of a punctuation mark


class Pieces(NamedTuple):
    slots: np.ndarray
    reach: np.ndarray  # [group, first byte]: the length of the longest piece


@step
def _longest_piece(pieces: Pieces, text: np.ndarray, at: int, end: int, group: int) -> tuple[int, int]:
    """The longest piece at `at` and its end. An unknown character is a piece by itself."""
    lead = int64(item(text, at))
    longest = item(pieces.reach, (WHOLE if group == HEAD else group) * 256 + lead)
    shortest = min(at + character_size(lead), end)
    for stop in range(min(end, at + max(longest, LONGEST_HEAD * (group == HEAD))), shortest, -1):
        if stop == end or item(text, stop) & 0xC0 != 0x80:
            token = find(
                pieces.slots, text, at, stop, WHOLE if group == HEAD and stop - at > LONGEST_HEAD else group
            )
            if token != ABSENT:
                return token, stop
    token = find(pieces.slots, text, at, shortest, group)
    bucket = FIRST_BUCKET + int64(digest(text, at, shortest, int64(WHOLE)) % np.uint64(BUCKETS))
    return bucket if token == ABSENT else token, shortest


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
def _has_one_spelling(normal: Normal, start: int, end: int) -> bool:
    """True of most words: they are short, and have no stretch, accent or digit."""
    run = load(normal.text, start, _RUN)
    stretched = (run == load(normal.text, start + 1, _RUN)) & (run == load(normal.text, start + 2, _RUN))
    return start + first(stretched | (load(normal.kinds, start, _RUN) & (ACCENT | DIGIT) != 0)) >= end


@branch
def _find_respelled(slots: np.ndarray, normal: Normal, start: int, end: int) -> tuple[int, int, int]:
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


@branch
def _unknown_word(
    pieces: Pieces, normal: Normal, start: int, end: int, role: int, ids: np.ndarray, count: int
) -> int:
    text, stretches = normal.text, int64(0)
    if not _has_one_spelling(normal, start, end):
        token, end, stretches = _find_respelled(pieces.slots, normal, start, end)
        text, start, ids[count] = normal.spare, int64(0), token
        count += token != ABSENT
    at = start
    while at < end:
        group = WHOLE if role >= roles.TAGGED else TAIL if at > start else HEAD
        ids[count], at = _longest_piece(pieces, text, at, end, group)
        count += 1
    ids[count] = STRETCH
    return count + (stretches > 0)


@step
def encode_words(
    pieces: Pieces, normal: Normal, words: np.ndarray, found: int, ids: np.ndarray, count: int
) -> int:
    """Write the words' ids from `ids[count]` on, and return the new count."""
    previous = int64(roles.PLAIN)
    for index in range(found):
        start, end, role = int64(words[index, 0]), int64(words[index, 1]), int64(words[index, 2])
        if role >= roles.MENTION:
            ids[count] = MENTION if role == roles.MENTION else LINK
            count += role != previous  # a row of mentions says no more than one
        else:
            ids[count] = CAPITALS
            count += role == roles.SHOUTED
            token = find(pieces.slots, normal.text, start, end, int64(WHOLE))
            ids[count] = token
            count = (
                count + 1 if token != ABSENT else _unknown_word(pieces, normal, start, end, role, ids, count)
            )
        previous = role
    return count
