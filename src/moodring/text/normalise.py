"""Rewriting a message so that all of its spellings become the same bytes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import as_bytes, fill, first, item, load, positions, store, where
from moodring.text import characters
from moodring.text.characters import (
    ACCENT,
    DIGIT,
    FIRST_VERSION,
    JOINER,
    LOWER,
    PAGE_BITS,
    PUNCTUATION,
    SPACE,
    SYMBOL,
    UPPER,
    WORDLIKE,
)
from moodring.text.decode import AMPERSAND, entity_slots, read_character
from moodring.text.lookup import PADDING

LONGEST_RUN = 64  # letters that are split into words at once
_RUN = 32
_ZERO_WIDTH_JOINER = 0x200D
_BLANK, _BACKTICK, _ZERO, _CAPITAL_A, _SMALL_A = b" `0Aa"
_MARKS = np.array([0, 0, 0x80C0, 0x8080E0, 0x808080F0])  # by a character's width in UTF-8


class Alphabet(NamedTuple):
    table: np.ndarray
    entities: np.ndarray
    version: int  # of the tokeniser's rules


@cache
def alphabet(version: int) -> Alphabet:
    return Alphabet(characters.read_table(), entity_slots(), version)


class Normal(NamedTuple):
    """Room for one message in normal form. The first three have an element for each of its bytes."""

    text: np.ndarray  # UTF-8, in lower case
    kinds: np.ndarray
    origins: np.ndarray  # where the byte's character starts in the raw message
    spare: np.ndarray
    paths: np.ndarray  # [LONGEST_RUN + 1]: room for `split_words`


def normal_room(longest: int) -> Normal:
    size = longest * characters.MOST_GROWTH + PADDING
    text, kinds, spare = (np.zeros(size + 1, np.uint8)[1:] for _ in range(3))  # the byte before may be read
    return Normal(text, kinds, np.empty(size, np.int32), spare, np.empty(LONGEST_RUN + 1, np.int64))


@step
def _copy_plain(data: np.ndarray, at: int, origin: int, normal: Normal, size: int) -> int:
    """Copy a run of bytes as if all were plain ASCII, and return how many of them are."""
    raw = load(data, at, _RUN)
    upper = raw - _CAPITAL_A < 26
    kinds = where(raw == _BLANK, fill(np.uint8(SPACE), _RUN), PUNCTUATION)
    kinds = where(raw - _ZERO >= 10, kinds, DIGIT)
    kinds = where(raw - _SMALL_A >= 26, kinds, LOWER)
    store(normal.kinds, size, where(upper, fill(np.uint8(UPPER), _RUN), kinds))
    store(normal.text, size, where(upper, raw | 0x20, raw))
    store(normal.origins, size, positions(_RUN) + origin)
    return first((raw - _BLANK >= 0x5F) | (raw == AMPERSAND) | (raw == _BACKTICK))


@step
def _put(point: int, kind: int, origin: int, normal: Normal, size: int) -> int:
    if kind == ACCENT and not (size and item(normal.kinds, size - 1) & WORDLIKE):
        return size
    width = 1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
    # The four bytes of the longest form, of which a shorter one is the end.
    spread = point >> 18 | (point >> 4 & 0x3F00) | (point << 10 & 0x3F0000) | (point << 24 & 0x3F000000)
    spelled = point if width == 1 else spread >> 32 - 8 * width | item(_MARKS, width)
    store(normal.text, size, as_bytes(np.uint32(spelled)))
    store(normal.kinds, size, fill(np.uint8(kind), 4))
    store(normal.origins, size, fill(np.int32(origin), 4))
    return size + width


@step
def _put_reading(point: int, origin: int, table: np.ndarray, normal: Normal, size: int) -> int:
    entry = int64(item(table, item(table, point >> PAGE_BITS) + (point & (1 << PAGE_BITS) - 1)))
    if entry & 0xFF:
        return _put(point, entry & 0xFF, origin, normal, size)
    for position in range(entry >> 12, (entry >> 12) + (entry >> 8 & 0xF)):
        part = int64(item(table, position))
        size = _put(part >> 8, part & 0xFF, origin, normal, size)
    return size


@step
def normalise(data: np.ndarray, start: int, end: int, letters: Alphabet, normal: Normal) -> int:
    """Write the normal form of `data[start:end]`, followed by zeros, and return its length."""
    at, size = start, int64(0)
    while at < end:
        if item(data, at) < 0x80 and at + _RUN <= len(data):
            plain = min(_copy_plain(data, at, at - start, normal, size), end - at)
            at += plain
            size += plain
            if plain == _RUN or at == end:
                continue
        point, after = read_character(data, at, end, letters.entities, normal.spare)
        if point != _ZERO_WIDTH_JOINER:
            size = _put_reading(point, at - start, letters.table, normal, size)
        elif letters.version > FIRST_VERSION and size and item(normal.kinds, size - 1) == SYMBOL:
            size = _put(point, int64(JOINER), at - start, normal, size)
        at = after
    store(normal.text, size, fill(np.uint8(0), _RUN))
    store(normal.kinds, size, fill(np.uint8(0), _RUN))
    normal.origins[size] = end - start
    return size
