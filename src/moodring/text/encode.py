"""Turning words into token ids: whole if known, else undisguised, respelled, split, or in pieces."""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import item
from moodring.text import words as roles
from moodring.text.addresses import run_end
from moodring.text.characters import DIGIT, FIRST_VERSION, JOINER, LOWER, UPPER
from moodring.text.disguises import find_mention_as_word, has_stand_in, next_suspect, read_disguised
from moodring.text.lookup import ABSENT, find
from moodring.text.normalise import Normal
from moodring.text.pieces import CAPITALS, HEAD, LINK, MENTION, STRETCH, TAIL, WHOLE, Pieces, longest_piece
from moodring.text.respell import find_respelled, has_one_spelling
from moodring.text.splitting import split_words

# The bits that a letter may cost, if a word is to be read as several. A capital makes a name likelier.
_NAME_BITS, _WORD_BITS = 2.6, 3.75
_SHORTEST_SPLIT, _SHORTEST_NAME_SPLIT = 5, 7  # letters


@step
def _split(pieces: Pieces, normal: Normal, start: int, end: int, ids: np.ndarray, count: int) -> int:
    """Digits at the end are left out, as in a user's name."""
    kinds = normal.kinds
    while end > start and item(kinds, end - 1) == DIGIT:
        end -= 1
    if end - start < _SHORTEST_SPLIT or item(normal.text, start) >= 0x80:
        return count
    capitalised = item(kinds, start) == UPPER and run_end(kinds, start + 1, int64(LOWER)) >= end
    if capitalised and end - start < _SHORTEST_NAME_SPLIT:
        return count
    bits = _NAME_BITS if capitalised else _WORD_BITS
    return split_words(pieces.slots, normal.text, start, end, bits, normal.paths, ids, count)


@branch
def _unknown_word(
    pieces: Pieces, normal: Normal, start: int, end: int, role: int, ids: np.ndarray, count: int
) -> int:
    text, at, stop, stretches, token = normal.text, start, end, int64(0), int64(ABSENT)
    if not has_one_spelling(normal, start, end):
        token, stop, stretches = find_respelled(pieces.slots, normal, start, end)
        text, at, ids[count] = normal.spare, int64(0), token
        count += token != ABSENT
    if pieces.version > FIRST_VERSION and token == ABSENT and role < roles.TAGGED:
        written = _split(pieces, normal, start, end, ids, count)
        if written > count:
            return written
    opening, whole = at, role >= roles.TAGGED
    while at < stop:
        joiner = role == roles.SIGN and item(normal.kinds, start + at - opening) == JOINER
        ids[count], at = longest_piece(
            pieces, text, at, stop, WHOLE if whole else TAIL if at > opening else HEAD
        )
        count += not joiner
    ids[count] = STRETCH
    return count + (stretches > 0)


@step
def _known_words(
    slots: np.ndarray,
    text: np.ndarray,
    words: np.ndarray,
    index: int,
    found: int,
    suspect: int,
    ids: np.ndarray,
    count: int,
) -> tuple[int, int]:
    """Write ids for as long as the words are plain and known, as nearly all are. Return the row and count."""
    while index < found:
        start, end, role = int64(words[index, 0]), int64(words[index, 1]), int64(words[index, 2])
        token = find(slots, text, start, end, int64(WHOLE))
        if (token == ABSENT) | (suspect < end) | (role >= roles.MENTION):
            break
        ids[count] = CAPITALS
        count += role == roles.SHOUTED
        ids[count] = token
        index, count = index + 1, count + 1
    return index, count


@step
def encode_words(
    pieces: Pieces, normal: Normal, words: np.ndarray, found: int, ids: np.ndarray, count: int
) -> int:
    """Write the words' ids from `ids[count]` on, and return the new count."""
    if not found:
        return count
    index, last, unmasks = int64(0), int64(words[found - 1, 1]), pieces.version > FIRST_VERSION
    suspect = int64(-1) if unmasks else last
    while index < found:
        if suspect < words[index, 0]:
            suspect = next_suspect(normal, int64(words[index, 0]), last)
        index, count = _known_words(pieces.slots, normal.text, words, index, found, suspect, ids, count)
        if index == found:
            break
        start, end, role = int64(words[index, 0]), int64(words[index, 1]), int64(words[index, 2])
        if role >= roles.MENTION:
            if index == 0 or role != words[index - 1, 2]:  # a row of mentions says no more than one
                token = find_mention_as_word(pieces, normal, start, end) if unmasks else ABSENT
                ids[count] = token if token != ABSENT else MENTION if role == roles.MENTION else LINK
                count += 1
        else:
            ids[count] = CAPITALS
            count += role == roles.SHOUTED
            token, written = find(pieces.slots, normal.text, start, end, int64(WHOLE)), count
            if suspect < end or (unmasks and has_stand_in(normal, start, end)):
                written, index = read_disguised(pieces, normal, words, found, index, ids, count)
            if written > count:
                count = written
            elif token != ABSENT:
                ids[count] = token
                count += 1
            else:
                count = _unknown_word(pieces, normal, start, end, role, ids, count)
        index += 1
    return count
