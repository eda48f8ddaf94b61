"""A hash table from runs of bytes to numbers, which compiled code can read."""

from collections.abc import Sequence

import numpy as np

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import aligned, eight_bytes, first, item, load

PADDING = 64  # bytes that may be read past the end of a buffer's content
ABSENT = -1
BUCKET = 8  # slots that are compared at once, which spares a branch that cannot be predicted

# A slot is a 40-bit fingerprint above a 24-bit value, or zero.
_VALUE_BITS = np.uint64(24)
_VALUE_MASK = np.uint64((1 << 24) - 1)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@step
def _stir(state: np.uint64, text: np.ndarray, start: int, end: int) -> np.uint64:
    state = (state ^ (eight_bytes(text, start) & item(_FIRST_BYTES, max(min(end - start, 8), 0)))) * _ODD
    return state ^ (state >> _HALF)


@step
def digest(text: np.ndarray, start: int, end: int, group: int) -> np.uint64:
    """Hash `text[start:end]`. Equal bytes in different groups are different keys."""
    state = np.uint64(group + 1) * _ODD
    while True:  # one round, without a branch, for nearly every word
        state = _stir(_stir(state, text, start, end), text, start + 8, end)
        start += 16
        if start >= end:
            return state * _ODD


@step
def _probe(slots: np.ndarray, key: np.uint64) -> int:
    """The slot that holds the key, or else the free one where it belongs."""
    at = int64(key >> _HALF) & (len(slots) - BUCKET)
    while True:
        bucket = load(slots, at, BUCKET)
        found = first((bucket & ~_VALUE_MASK == key & ~_VALUE_MASK) | (bucket == 0))
        if found < BUCKET:
            return at + found
        at = (at + BUCKET) & (len(slots) - BUCKET)


@step
def find(slots: np.ndarray, text: np.ndarray, start: int, end: int, group: int) -> int:
    slot = item(slots, _probe(slots, digest(text, start, end, group)))
    return int64(slot & _VALUE_MASK) + ABSENT


@kernel
def _fill(
    slots: np.ndarray, text: np.ndarray, ends: np.ndarray, groups: np.ndarray, values: np.ndarray
) -> None:
    start = int64(0)
    for index in range(len(ends)):
        key = digest(text, start, ends[index], groups[index])
        slots[_probe(slots, key)] = key & ~_VALUE_MASK | np.uint64(values[index] - ABSENT)
        start = ends[index]


def build_slots(keys: Sequence[bytes], groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Earlier keys are found sooner, so the commonest should come first."""
    slots = aligned((max(1 << (len(keys) * 2).bit_length(), BUCKET),), np.uint64)
    text = np.frombuffer(bytearray(b"".join(keys) + bytes(PADDING)), np.uint8)
    ends = np.fromiter(map(len, keys), np.int64, len(keys)).cumsum()
    _fill(slots, text, ends, groups.astype(np.int64), values.astype(np.int64))
    return slots


@step
def is_new(slots: np.ndarray, key: np.uint64) -> bool:
    """Add a digest to a set that has room for it, and tell whether it was absent."""
    at = _probe(slots, key)
    absent = item(slots, at) == 0
    slots[at] = key | _VALUE_MASK
    return absent
