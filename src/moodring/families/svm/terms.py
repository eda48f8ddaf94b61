"""The terms of a message: word n-grams, consecutive or with skips, and character n-grams."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from moodring.families.words import words

_CHARACTERS = "\t"  # starts a character n-gram. No word has one, so the two kinds cannot collide


class Terms(NamedTuple):
    """Plain data with plain functions, so that it can be sent to other processes."""

    ngrams: int = 1  # word n-grams of every size up to this
    skip: int = 0  # how many words, in all, an n-gram may pass over
    punctuation: bool = True
    characters: int = 0  # each word's character n-grams of every size from 2 up to this

    def tokens(self, text: str) -> list[str]:
        found = words(text)
        return found if self.punctuation else [token for token in found if not _is_punctuation(token)]

    def of(self, tokens: Sequence[str]) -> list[str]:
        """Each term as often as it occurs."""
        terms = list(tokens)
        for size in range(2, self.ngrams + 1):
            terms += word_ngrams(tokens, size, self.skip)
        if self.characters:
            for token in tokens:
                terms += _character_ngrams(token, self.characters)
        return terms


def word_ngrams(tokens: Sequence[str], size: int, skip: int = 0) -> Iterator[str]:
    """Words joined by spaces."""
    for offsets in _offsets(size, skip):
        yield from map(" ".join, zip(tokens, *(tokens[offset:] for offset in offsets), strict=False))


@cache
def _offsets(size: int, skip: int) -> list[tuple[int, ...]]:
    """Every way to place the words after the first."""
    return list(combinations(range(1, size + skip), size - 1))


@lru_cache(1 << 14)
def _character_ngrams(token: str, longest: int) -> list[str]:
    """A space marks each end of the token."""
    word = f" {token} "
    return [
        _CHARACTERS + word[at : at + size]
        for size in range(2, longest + 1)
        for at in range(len(word) - size + 1)
    ]


def _is_punctuation(token: str) -> bool:
    return not token.isalnum() and all(unicodedata.category(character)[0] == "P" for character in token)
