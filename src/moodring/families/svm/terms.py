"""The terms of a message: word n-grams, consecutive or with skips, and character n-grams."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from moodring.families.words import lines_of, words, words_in
from moodring.text.texts import Texts

_CHARACTERS = "\t"  # starts a character n-gram. No word has one, so the two kinds cannot collide
_TEXTS_AT_ONCE = 4096


class Terms(NamedTuple):
    """Plain data with plain functions, so that it can be sent to other processes."""

    ngrams: int = 1  # word n-grams of every size up to this
    skip: int = 0  # how many words, in all, an n-gram may pass over
    punctuation: bool = True
    characters: int = 0  # each word's character n-grams of every size from 2 up to this

    def tokens(self, text: str) -> list[str]:
        return self._kept(words(text))

    def tokens_of(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """Each text's. It takes a few thousand at a time, which is quicker than one."""
        remaining = iter(texts)
        while some := list(islice(remaining, _TEXTS_AT_ONCE)):
            yield from map(self._kept, words_in(lines_of(Texts.from_strings(some))))

    def of(self, tokens: Sequence[str]) -> list[str]:
        """Each term as often as it occurs."""
        terms = [*tokens, *self.across(tokens)]
        if self.characters:
            for token in tokens:
                terms += _remembered(self, token)
        return terms

    def across(self, tokens: Sequence[str]) -> Iterator[str]:
        """The terms of several words."""
        return chain.from_iterable(word_ngrams(tokens, size, self.skip) for size in range(2, self.ngrams + 1))

    def within(self, token: str) -> list[str]:
        """Its character n-grams. A space marks each of its ends."""
        word = f" {token} "
        return [
            _CHARACTERS + word[at : at + size]
            for size in range(2, self.characters + 1)
            for at in range(len(word) - size + 1)
        ]

    def _kept(self, found: list[str]) -> list[str]:
        return found if self.punctuation else [token for token in found if not _is_punctuation(token)]


_remembered = lru_cache(1 << 14)(Terms.within)


def word_ngrams(tokens: Sequence[str], size: int, skip: int = 0) -> Iterator[str]:
    """Words joined by spaces."""
    for offsets in _offsets(size, skip):
        yield from map(" ".join, zip(tokens, *(tokens[offset:] for offset in offsets), strict=False))


@cache
def _offsets(size: int, skip: int) -> list[tuple[int, ...]]:
    """Every way to place the words after the first."""
    return list(combinations(range(1, size + skip), size - 1))


def _is_punctuation(token: str) -> bool:
    return not token.isalnum() and all(unicodedata.category(character)[0] == "P" for character in token)
