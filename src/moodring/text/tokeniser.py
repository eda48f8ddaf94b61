"""The tokeniser as Python calls it."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import direct, int64, kernel
from moodring.compiled.lanes import item
from moodring.text.characters import FIRST_VERSION, MOST_GROWTH, VERSION, read_lookalikes
from moodring.text.encode import encode_words
from moodring.text.lookup import build_slots
from moodring.text.normalise import Alphabet, Normal, alphabet, normal_room, normalise
from moodring.text.pieces import HEAD, RESERVED, TAIL, WHOLE, Pieces
from moodring.text.texts import Texts
from moodring.text.words import find_words

LONGEST_PIECE = 24  # bytes; a longer entry is matched only as a whole word
_NONE = np.empty(0, np.int32)

# Making a workspace takes longer than reading a short text, so each thread keeps one for those.
_SHORT = 1024  # bytes
_kept = threading.local()


class Tokens(NamedTuple):
    ids: np.ndarray  # int32, every text's in a row
    bounds: np.ndarray  # int64, [texts + 1]


class Vocabulary:
    """Whole words and pieces, in the order of their ids. A space marks where a piece joins: "un ", " ing".

    The commonest words come first, and are preferred where letters can be split into words in several ways.
    """

    def __init__(self, entries: Sequence[str], version: int = VERSION) -> None:
        if version not in range(FIRST_VERSION, VERSION + 1):
            raise ValueError(f"the tokeniser has no version {version!r}")
        self.entries, self.version = tuple(entries), int(version)
        groups = np.array([TAIL if e[0] == " " else HEAD if e[-1] == " " else WHOLE for e in entries], int)
        keys = [entry.encode().strip(b" ") for entry in entries]
        reach = np.zeros((3, 256), np.int64)
        first_bytes = np.array([key[0] for key in keys], int)
        np.maximum.at(
            reach, (groups, first_bytes), np.minimum(np.array(list(map(len, keys)), int), LONGEST_PIECE)
        )
        slots = build_slots(keys, groups, np.arange(RESERVED, len(self)))
        self.pieces = Pieces(slots, reach, read_lookalikes(), self.version)

    def __len__(self) -> int:
        return RESERVED + len(self.entries)

    def extended(self, entries: Sequence[str]) -> "Vocabulary":
        """With more entries after these, and the same rules."""
        return Vocabulary([*self.entries, *entries], self.version)

    def encode(self, texts: Texts, skipped: np.ndarray = _NONE) -> Tokens:
        """A text gets no tokens if its int32 in `skipped` is not zero."""
        size = texts.offsets.item(-1) - texts.offsets.item(0)
        # Even with its markers, a word has no more tokens than one and a half times its bytes.
        ids, bounds = np.empty(2 * MOST_GROWTH * size + 2, np.int32), np.empty(len(texts.offsets), np.int64)
        room = workspace(texts, self.version)
        count = _encode(texts.data, texts.offsets, skipped, *room, self.pieces, ids, bounds)
        return Tokens(ids[:count], bounds)


def has_words(texts: Texts) -> np.ndarray:
    """Whether each text has anything to read."""
    found = np.empty(texts.rows, np.bool_)
    if not _start_visibly(texts.data, texts.offsets, found):
        letters, normal, words = workspace(texts)
        _read_doubtful(texts.data, texts.offsets, letters, normal, words, found)
    return found


def workspace(texts: Texts, version: int = VERSION) -> tuple[Alphabet, Normal, np.ndarray]:
    """The arguments that `read_words` needs after the text. They serve until this thread's next call."""
    if not hasattr(_kept, "room"):
        _kept.room = _new_room(_SHORT)
    normal, words = _new_room(texts.longest) if texts.longest > _SHORT else _kept.room
    return alphabet(version), normal, words


def _new_room(longest: int) -> tuple[Normal, np.ndarray]:
    normal = normal_room(longest)
    return normal, np.empty((len(normal.text), 3), np.int32)


@kernel
def read_words(
    data: np.ndarray, start: int, end: int, letters: Alphabet, normal: Normal, words: np.ndarray
) -> int:
    return find_words(normal, normalise(data, start, end, letters, normal), words)


@direct
@kernel
def _encode(
    data: np.ndarray,
    offsets: np.ndarray,
    skipped: np.ndarray,
    letters: Alphabet,
    normal: Normal,
    words: np.ndarray,
    pieces: Pieces,
    ids: np.ndarray,
    bounds: np.ndarray,
) -> int:
    count = bounds[0] = int64(0)
    for row in range(len(offsets) - 1):
        if row >= len(skipped) or not item(skipped, row):
            found = read_words(data, offsets[row], offsets[row + 1], letters, normal, words)
            count = encode_words(pieces, normal, words, found, ids, count)
        bounds[row + 1] = count
    return count


@kernel
def _start_visibly(data: np.ndarray, offsets: np.ndarray, found: np.ndarray) -> bool:
    """Mark the texts that start with a visible ASCII character, and tell whether all do."""
    every = True
    for row in range(len(found)):
        lead = item(data, offsets[row]) if offsets[row] < offsets[row + 1] else 0
        found[row] = 0x20 < lead < 0x7F and lead != ord("&")
        every &= found[row]
    return every


@direct
@kernel
def _read_doubtful(
    data: np.ndarray,
    offsets: np.ndarray,
    letters: Alphabet,
    normal: Normal,
    words: np.ndarray,
    found: np.ndarray,
) -> None:
    for row in range(len(found)):
        if not found[row]:
            found[row] = read_words(data, offsets[row], offsets[row + 1], letters, normal, words) > 0
