"""Examples of sentiment, emotion and emoji made from the data sets, for what no set teaches directly."""

import re
from collections.abc import Sequence
from pathlib import Path

from numpy.random import Generator

from moodring.datasets import Example, emotion
from recipes import corpus
from recipes.identities import with_identities
from recipes.tasks import SEASONAL

_MOST_EMOJI = 4  # distinct ones in a tweet; more are decoration or spam
PLEASANT = {"joy", "love", "optimism"}
UNPLEASANT = {"anger", "disgust", "fear", "pessimism", "sadness"}
_NEGATION_REPEATS = 10
_ONE_CLAUSE = re.compile(r"[\w' ]{8,60}[.!]?")
_NEGATED = re.compile(r"n't|\b(?:not?|never|nothing|but|and|so|such)\b", re.IGNORECASE)
_NEGATABLE = re.compile(r"\b(?:(is|was|are|were)|([Ii]|[Ww]e)(?= (?:love|like|enjoy|hate|recommend)\b)) ")


def emoji(work: Path, labels: Sequence[str], split: str) -> list[Example]:
    """Tweets with the emoji that the model knows, without Easter's and with each template of spam once."""
    known, kept = set(labels), {}
    for name in ("tweets-with-emoji-2023", "tweets-with-emoji-2018"):
        for text, used, _ in corpus.examples(work, name, split):
            own = tuple(label for label in used if label in known)
            if own and len(used) <= _MOST_EMOJI and SEASONAL.isdisjoint(used):
                kept.setdefault(corpus.template(text), Example(text, own))
    return list(kept.values())


def sentiment_of_emotions(work: Path, _: Generator) -> list[Example]:
    """A text whose emotions all lean one way has that sentiment. These are newer than the sentiment sets."""
    examples = []
    for name, repeats in (("semeval2018-emotion", 3), ("goemotions", 1)):
        for example in corpus.examples(work, name):
            pleasant, unpleasant = (not side.isdisjoint(example.labels) for side in (PLEASANT, UNPLEASANT))
            if pleasant != unpleasant:
                examples += [Example(example.text, ("positive" if pleasant else "negative",))] * repeats
    return examples


def sentiment_of_identities(work: Path, random: Generator) -> list[Example]:
    return with_identities(corpus.with_sentiment(work), random, copies=2)


def negations(work: Path, random: Generator) -> list[Example]:
    """Sentences of one clause, negated: praise turns negative, and a complaint neutral or better."""

    def negate(found: re.Match[str]) -> str:
        verb = found[1] or f"{found[2]} do"
        return (
            verb
            + ("n't ", " not ", "nt ", "n't really ", " not very " if found[1] else " not ")[
                random.integers(5)
            ]
        )

    opposite = {("positive",): ("negative",), ("negative",): ("neutral", "positive")}
    return [
        Example(_NEGATABLE.sub(negate, text, count=1), opposite[labels])
        for text, labels, _ in corpus.with_sentiment(work) + sentiment_of_emotions(work, random)
        if labels in opposite
        and _ONE_CLAUSE.fullmatch(text.strip())
        and _NEGATABLE.search(text)
        and not _NEGATED.search(text)
    ]


def reddit_emotions(work: Path, _: Generator) -> list[Example]:
    """GoEmotions without the comments that have only emotions outside ours: admiration is no lack of joy."""
    return [
        example for example in corpus.examples(work, "goemotions") if example.labels or not example.unknown
    ]


def emotions_of_sentiment(work: Path, random: Generator) -> list[Example]:
    """A neutral text has no emotion, and a one-sided text none of the other side.

    Nearly every tweet of the emotion set has some emotion, so that set cannot teach this.
    """
    ruled_out = {"neutral": set(emotion.LABELS), "positive": UNPLEASANT, "negative": PLEASANT}
    rated = corpus.examples(work, "semeval-sentiment") + corpus.examples(work, "review-sentences")
    rated += [example for example in negations(work, random) if len(example.labels) == 1] * _NEGATION_REPEATS
    examples = [
        Example(text, (), tuple(label for label in emotion.LABELS if label not in ruled_out[mood]))
        for text, (mood,), _ in rated
    ]
    return examples + with_identities(examples, random, copies=1)
