"""A vocabulary as compiled code reads it, and the pieces that spell a word which it lacks."""

from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import item
from moodring.text.lookup import ABSENT, digest, find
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


class Pieces(NamedTuple):
    slots: np.ndarray
    reach: np.ndarray  # [group, first byte]: the length of the longest piece
    lookalikes: np.ndarray  # see `read_lookalikes`
    version: int  # of the tokeniser's rules


@step
def longest_piece(pieces: Pieces, text: np.ndarray, at: int, end: int, group: int) -> tuple[int, int]:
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
