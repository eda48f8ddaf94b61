"""Looking up a pair of numbers, such as two tokens, in compiled code."""

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.text.lookup import build_slots, find

_SHIFT = 32
_KEY_BYTES = 8


def joined(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """One key for each pair. No key is as small as a number by itself."""
    return (left.astype(np.int64) + 1) << _SHIFT | right


def parted(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The reverse of `joined`. A number by itself is on both sides."""
    left, right = (keys >> _SHIFT) - 1, keys & (1 << _SHIFT) - 1
    return np.where(left < 0, right, left), right


def pair_slots(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    return build_slots([key.tobytes() for key in keys], np.zeros(len(keys)), values)


def key_room() -> np.ndarray:
    """Where `find_pair` spells a key, with the padding that a look-up reads."""
    return np.empty(2, np.int64)


@step
def find_pair(slots: np.ndarray, left: int, right: int, room: np.ndarray) -> int:
    room[0] = (left + 1) << _SHIFT | right
    return find(slots, room.view(np.uint8), int64(0), int64(_KEY_BYTES), int64(0))
