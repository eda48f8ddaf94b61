"""Which words are rude, going by the share of the texts with each that people rated offensive."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from recipes import corpus
from recipes.identities import TERMS

_RATED = ("olid", "detox", "wikipedia-comments", "conda")
_RUDE, _SUSPECT = 0.85, 0.6
_DOUBT = 2  # inoffensive uses that are added to every word's
WORD = re.compile(r"[a-z]+", re.IGNORECASE)


def rude_words(work: Path) -> frozenset[str]:
    return _rated_above(work, _RUDE)


def is_suspect(work: Path, text: str) -> bool:
    """Whether a text that nobody rated for abuse might hold some. One set hides its swearing with stars."""
    return "**" in text or bool(suspect_words(work, text) - TERMS)


def suspect_words(work: Path, text: str) -> frozenset[str]:
    """Some name an identity, which those sets seldom do but to attack it."""
    return _rated_above(work, _SUSPECT).intersection(WORD.findall(text.lower()))


@cache
def _rated_above(work: Path, share: float) -> frozenset[str]:
    uses, offensive = Counter(), Counter()
    for name in _RATED:
        for text, labels, _ in corpus.examples(work, name):
            words = set(WORD.findall(text.lower()))
            uses.update(words)
            offensive.update(words if labels else ())
    return frozenset(word for word, count in offensive.items() if count >= share * (uses[word] + _DOUBT))
