"""Reading one character from UTF-8, where it may be spelled as an HTML entity."""

from html.entities import html5

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import item
from moodring.text.lookup import ABSENT, build_slots, find

BROKEN = 0xFFFD
AMPERSAND = ord("&")
_HASH, _SEMICOLON, _ZERO, _A, _X = b"#;0ax"
_LONGEST_NAME = 32


def entity_slots() -> np.ndarray:
    """HTML's named characters. The standard has closed the list."""
    named = {
        name[:-1].encode(): ord(text) for name, text in html5.items() if name[-1] == ";" and len(text) == 1
    }
    return build_slots(list(named), np.zeros(len(named)), np.array(list(named.values())))


@step
def utf8_character(data: np.ndarray, at: int, end: int) -> tuple[int, int]:
    lead = int64(item(data, at))
    if lead < 0x80:
        return lead, at + 1
    size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
    if lead < 0xC2 or at + size > end:
        return BROKEN, at + 1
    point = lead & (0x7F >> size)
    for taken in range(1, 4):  # a fixed count is unrolled
        byte = item(data, at + taken)
        if byte & 0xC0 != 0x80:
            return BROKEN, at + taken
        point = point << 6 | byte & 0x3F
        if taken + 1 == size:
            break
    return (point if point < 0x110000 else BROKEN), at + taken + 1


@step
def _numbered(data: np.ndarray, at: int, end: int) -> int:
    base = 16 if item(data, at) | 0x20 == _X else 10
    at += base == 16
    point = int64(ABSENT if at >= end else 0)
    for position in range(at, end):
        byte = int64(item(data, position))
        digit = byte - _ZERO if byte < 0x3A else (byte | 0x20) - _A + 10
        if not 0 <= digit < base:
            return ABSENT
        point = min(point * base + digit, 0x110000)
    return point if point < 0x110000 else BROKEN


@branch
def _entity(data: np.ndarray, at: int, end: int, entities: np.ndarray, spare: np.ndarray) -> tuple[int, int]:
    """What follows an ampersand. Text that was escaped twice, such as `&amp;lt;`, is read to the bottom."""
    point = int64(AMPERSAND)
    while point == AMPERSAND:
        size = int64(0)
        while at + size < end and size < _LONGEST_NAME and item(data, at + size) != _SEMICOLON:
            spare[size] = item(data, at + size)  # a padded copy, for hashing
            size += 1
        if at + size == end or size == _LONGEST_NAME:
            break
        numbered = item(data, at) == _HASH
        found = (
            _numbered(data, at + 1, at + size)
            if numbered
            else find(entities, spare, int64(0), size, int64(0))
        )
        if found == ABSENT:
            break
        point, at = found, at + size + 1
    return point, at


@step
def read_character(
    data: np.ndarray, at: int, end: int, entities: np.ndarray, spare: np.ndarray
) -> tuple[int, int]:
    """The code point at `at`, and the position after it. The halves of a surrogate pair are joined."""
    high, after_high = int64(0), at
    while True:
        point, at = utf8_character(data, at, end)
        if point == AMPERSAND:
            point, at = _entity(data, at, end, entities, spare)
        if high:
            if point >> 10 == 0xDC00 >> 10:
                return 0x10000 + ((high & 0x3FF) << 10 | point & 0x3FF), at
            return BROKEN, after_high
        if point >> 10 != 0xD800 >> 10 or at == end:
            return point, at
        high, after_high = point, at
