"""The texts that the teacher and the assistants may be asked about.

The kept answers are found by their texts' digests, so a made-up text depends on nothing but its source text.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from itertools import compress
from pathlib import Path

from numpy.random import Generator, default_rng

from recipes import corpus, messages, pictures
from recipes.identities import about_a_group, filled
from recipes.rewriting import choice, sentences
from recipes.words import read_vocabulary

TWEETS = (
    *("semeval-sentiment", "semeval2018-emotion", "olid", "davidson", "tweeteval/hate", "cyberbullying"),
    *("sentiment140", "tweets-with-emoji-2023"),
)
_IN_SENTENCES = (
    "wikipedia-comments",
    "toxic-spans",
    "clothing",
    "cebab",
    "measuring-hate",
    "dynahate",
    "edos",
)
_MOST_TEXTS, _MOST_WORDS = 300_000, 40  # of a set, and in a text
_COMMON_WORDS = 30_000
_FRAGMENTS = 6  # of each written line
_SHORT = 12  # words
_NEGATED = re.compile(r"n't|\b(?:not?|never|nothing|but|and|so|such)\b", re.IGNORECASE)
_NEGATABLE = re.compile(
    r"\b(?:(is|was|are|were|should|will)|([Ii]|[Ww]e)(?= (?:love|like|enjoy|hate|recommend|want|think)\b)) "
)


@cache
def texts(work: Path, name: str) -> list[str]:
    made = _MADE[name](work) if name in _MADE else _public(work, name)
    short = list(dict.fromkeys(text for text in made if 0 < len(text.split()) <= _MOST_WORDS))
    return list(compress(short, corpus.trainable(work, short)))


def _public(work: Path, name: str) -> list[str]:
    examples = corpus.examples(work, name)
    examples = examples[:: -(-len(examples) // _MOST_TEXTS)]
    if name == "tweets-with-emoji-2023":  # every other one with its first emoji, and spam once
        whole = (
            f"{text} {used[0] * (number % 2)}".strip() for number, (text, used, _) in enumerate(examples)
        )
        return list({corpus.template(text): text for text in whole}.values())
    if name in _IN_SENTENCES:
        return [sentence for example in examples for sentence in sentences(example.text)]
    return [example.text for example in examples]


def _each(rewrite: Callable[[str, Generator], str], sources: Iterable[str], copies: int = 1) -> list[str]:
    made = []
    for text in sources:
        random = default_rng(zlib.crc32(text.encode()))
        made += [rewrite(text, random) for _ in range(copies)]
    return made


def _written(_: Path) -> list[str]:
    return _each(filled, (line.text for line in messages.lines("train")))


def _fragments(work: Path) -> list[str]:
    """Parts of the written lines, from which a student learns which words carry a line's meaning."""

    def part(text: str, random: Generator) -> str:
        words = text.split()
        start, end = sorted(random.choice(len(words) + 1, 2, replace=False))
        return " ".join(
            choice((words[start:end], words[:end], words[start:], words[:start] + words[end:]), random)
        )

    return _each(part, _written(work), _FRAGMENTS)


def _short_sentences(work: Path) -> list[str]:
    names = ("written", "tatoeba/en", "detox", "toxic-spans", "goemotions", "dynahate", "review-sentences")
    return [text for name in names for text in texts(work, name) if len(text.split()) <= _SHORT]


def _about_groups(work: Path) -> list[str]:
    """Kind and unkind sentences about "them" or "you", made about a group."""
    sources = _short_sentences(work)
    sources = [re.sub(r"\b[Yy]ou(?: are|'re)\b", "they are", text) for text in sources]
    made = _each(about_a_group, sources)
    return [text for text, source in zip(made, sources, strict=True) if text != source]


def _negated(work: Path) -> list[str]:
    def negate(text: str, random: Generator) -> str:
        word = choice(("not", "not", "never", "not really", "not at all"), random)
        return _NEGATABLE.sub(
            lambda found: f"{found[1] or found[2] + ' do' * (word != 'never')} {word} ", text, 1
        )

    return _each(
        negate, (t for t in _short_sentences(work) if _NEGATABLE.search(t) and not _NEGATED.search(t))
    )


_MADE: dict[str, Callable[[Path], list[str]]] = {
    "written": _written,
    "fragments": _fragments,
    "about groups": _about_groups,
    "negated": _negated,
    "words": lambda work: [
        entry for entry in read_vocabulary(work).entries[:_COMMON_WORDS] if " " not in entry
    ],
    "emoji": lambda _: [picture for picture in pictures.every() if len(picture) <= 2],
}
