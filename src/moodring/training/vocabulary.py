"""Choosing a vocabulary: the commonest words whole, and the pieces that best spell the rest."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from moodring.text.pieces import LONGEST_HEAD, RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary

_LONGEST_TAIL = 7  # characters
_LONGEST_WORD = 30
_PRUNING = (6, 2, 1)  # candidates kept in each round, as multiples of the number wanted
# The tokeniser shortens these when it does not know them, and marks the stretch.
_STRETCHED = re.compile(r"([a-z])\1\1|([^\w\s])\2\2\2")


def common_words(counts: Counter[str], least: int) -> list[str]:
    """The words worth an entry of their own, commonest first."""
    return [
        word
        for word, count in counts.most_common()
        if count >= least and len(word) <= _LONGEST_WORD and not _STRETCHED.search(word)
    ]


def learn_vocabulary(counts: Counter[str], words: int, pieces: int, least: int = 2) -> Vocabulary:
    whole = common_words(counts, least)[:words]
    known = set(whole)
    rest = [word for word in counts if word not in known and len(word) <= _LONGEST_WORD and word[0].isalnum()]
    candidates = Counter(piece for word in rest for piece in _pieces_of(word))
    # With every common character in every group, any word in the corpus's alphabet can be spelled.
    letters = [piece for piece, count in candidates.most_common() if len(piece) == 2 and count >= least][
        :pieces
    ]
    fixed = list(dict.fromkeys([*whole, *(letter.strip() for letter in letters), *letters]))
    ranked = [piece for piece, count in candidates.most_common() if len(piece) > 2 and count >= least]
    for multiple in _PRUNING:
        ranked = ranked[: multiple * pieces]
        ids = Vocabulary(fixed + ranked).encode(Texts.from_strings(rest)).ids
        uses = np.bincount(ids, minlength=RESERVED + len(fixed) + len(ranked))[RESERVED + len(fixed) :]
        ranked = [ranked[index] for index in np.argsort(-uses, kind="stable") if uses[index] >= least]
    return Vocabulary(fixed + ranked)


def _pieces_of(word: str) -> Iterable[str]:
    for end in range(1, min(len(word), LONGEST_HEAD + 1)):
        if len(word[:end].encode()) <= LONGEST_HEAD:
            yield word[:end] + " "
    for start in range(1, len(word)):
        for end in range(start + 1, min(len(word), start + _LONGEST_TAIL) + 1):
            yield " " + word[start:end]
