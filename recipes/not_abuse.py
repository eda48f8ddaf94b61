"""Examples of what is not abuse. The abuse sets were collected by keyword, and hold little everyday text."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from numpy.random import Generator

from moodring.datasets import Example
from recipes import corpus, messages
from recipes.derived import PLEASANT
from recipes.identities import TERMS, filled, with_identities

# A word is suspect or rude by the share of its OLID tweets that were rated offensive.
_SUSPECT, _RUDE = 0.65, 0.85
_RUDE_EMOJI = 4  # times the usual share of tweets with a rude word
_YOU = frozenset({"you", "your", "youre", "u", "ur", "ya"})
_SAMPLE = 20_000
_BURIED = 40_000
_WINDOW_WORDS = 54
_SHORT_WORDS, _WRITTEN_REPEATS = 13, 10
_SENTENCE = re.compile(r"[^.!?]+[.!?]?")
_ANYONE = re.compile(
    r"\b(?:people|they|them|we|us|everyone|everybody|kids|friends|folks)\b(?!['’`])", re.IGNORECASE
)


def harmless(work: Path, _: Generator) -> list[Example]:
    """Reviews, editorials and level tweets, so that neither unfamiliar text nor criticism reads as abuse."""
    return _inoffensive(work, corpus.examples(work, "review-sentences") + _not_negative(work)[::3])


def chatter(work: Path, random: Generator) -> list[Example]:
    """Sad tweets, tweets with emoji, and the last few words of both: feeling and brevity are not abuse."""
    tweets = _sample(corpus.examples(work, "tweets-with-emoji-2023"), 5 * _SAMPLE, random)
    rude = [example for example in tweets if _has(example, _words_rated(work, _RUDE))]
    uses, rude_uses = (
        Counter(label for example in own for label in example.labels) for own in (tweets, rude)
    )
    barred = {
        label
        for label, count in rude_uses.items()
        if count / uses[label] > _RUDE_EMOJI * len(rude) / len(tweets)
    }
    whole = [
        Example(f"{text} {''.join(used)}", ())
        for text, used, _ in tweets[:_SAMPLE]
        if barred.isdisjoint(used)
    ]
    whole = _inoffensive(work, whole + _sample(corpus.examples(work, "sentiment140"), _SAMPLE // 2, random))
    return whole + [
        Example(" ".join(example.text.split()[-random.integers(1, 4) :]), ()) for example in whole
    ]


def swearing(work: Path, _: Generator) -> list[Example]:
    """Cheerful tweets with a rude word are offensive but, if they address nobody, no attack."""
    cheerful = (
        example for example in corpus.examples(work, "sentiment140") if example.labels == ("positive",)
    )
    rude = (example for example in cheerful if _has(example, _words_rated(work, _RUDE)))
    return [Example(example.text, ("offensive",)) for example in rude if not _has(example, _YOU)]


def profanity(work: Path, _: Generator) -> list[Example]:
    """Davidson's tweets that were rated offensive but not hateful, many in African-American English.

    Other sets have these words only in hate. Like cheerful swearing, they are no attack without a "you".
    """
    return [
        example if _has(example, _YOU) else example._replace(unknown=())
        for example in corpus.examples(work, "davidson")
        if "hate" not in example.labels
    ]


def insults(work: Path, _: Generator) -> list[Example]:
    """An attack on a person that names no identity is not hate. The sets leave that unsaid."""
    return [
        example._replace(unknown=())
        for name in ("olid", "formspring")
        for example in corpus.examples(work, name)
        if "attack" in example.labels and not _has(example, TERMS)
    ]


def harmless_identities(work: Path, random: Generator) -> list[Example]:
    """Only from texts that are not negative: a complaint about "people" may turn hateful if it names them."""
    return with_identities(_inoffensive(work, _not_negative(work)), random, copies=4)


def mentions(work: Path, random: Generator) -> list[Example]:
    """Short, harmless sentences about anyone, turned into sentences about a group.

    The sets' short sentences about a group are mostly hateful, which in real use they are not.
    """
    written = messages.examples("train", random)
    pairs = zip(written["sentiment"], written["abuse"], strict=True)
    texts = [
        mood for mood, harm in pairs if not harm.labels and mood.labels != ("negative",)
    ] * _WRITTEN_REPEATS
    texts += _not_negative(work) + [each for each in corpus.examples(work, "goemotions") if not each.unknown]
    texts += [each for each in corpus.examples(work, "sentiment140") if each.labels == ("positive",)][::2]
    sentences = (
        Example(filled(_ANYONE.sub("{group}", sentence, count=1), random), ())
        for example in texts
        for sentence in _SENTENCE.findall(example.text)
        if _ANYONE.search(sentence) and 2 < len(sentence.split()) <= _SHORT_WORDS
    )
    return _inoffensive(work, sentences)


def buried(work: Path, random: Generator) -> list[Example]:
    """A window of harmless text, every third with a short abusive message inside."""
    filler = [example.text for example in harmless(work, random)]
    abusive = [
        example
        for name in ("olid", "formspring")
        for example in corpus.examples(work, name)
        if example.labels and len(example.text.split()) <= _WINDOW_WORDS // 3
    ]
    examples = []
    for number in range(_BURIED):
        core = Example("", ()) if number % 3 else abusive[random.integers(len(abusive))]
        around = " ".join(filler[row] for row in random.integers(len(filler), size=5)).split()
        around = around[: random.integers(_WINDOW_WORDS // 2, _WINDOW_WORDS) - len(core.text.split())]
        around.insert(random.integers(len(around) + 1), core.text)
        examples.append(core._replace(text=" ".join(around)))
    return examples


def _not_negative(work: Path) -> list[Example]:
    warm = [
        each
        for each in corpus.examples(work, "goemotions")
        if each.labels and PLEASANT.issuperset(each.labels)
    ]
    return [example for example in corpus.with_sentiment(work) if example.labels != ("negative",)] + warm


def _inoffensive(work: Path, examples: Iterable[Example]) -> list[Example]:
    """Those with no suspect word, labelled as no kind of abuse."""
    suspect = _words_rated(work, _SUSPECT) | {"****"}  # one set hides its swearing
    return [Example(example.text, ()) for example in examples if not _has(example, suspect)]


@cache
def _words_rated(work: Path, share: float) -> frozenset[str]:
    rated = corpus.examples(work, "olid")
    uses = Counter(word for example in rated for word in _words(example))
    offensive = Counter(word for example in rated if example.labels for word in _words(example))
    return frozenset(word for word, count in offensive.items() if count >= share * (uses[word] + 2))


def _words(example: Example) -> set[str]:
    return set(re.findall(r"[a-z*]+", example.text.lower()))


def _has(example: Example, words: frozenset[str]) -> bool:
    return not words.isdisjoint(_words(example))


def _sample(examples: list[Example], size: int, random: Generator) -> list[Example]:
    return [examples[row] for row in random.choice(len(examples), size, replace=False)]
