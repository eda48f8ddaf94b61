"""Lessons in what is not abuse. The abuse sets were collected by keyword, and hold little everyday text."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from moodring.datasets import harm, sentiment
from recipes import corpus, messages, pictures, rewriting, settings
from recipes.careful.examples import targets
from recipes.identities import about_a_group, filled, with_identity
from recipes.material import Material, joined, labelled
from recipes.rewriting import choice
from recipes.rudeness import is_suspect, rude_words, suspect_words
from recipes.tasks import TAUGHT

_RATED = ("semeval-sentiment", "review-sentences", "cebab")
_BARE = ("{group}", "{member}", "{identity}", "{group} and {group}", "{identity} {group}")
_YOU = re.compile(r"\b(?:you|your|youre|u|ur|ya)\b", re.IGNORECASE)
_SHORT = 12  # words
_WINDOW_WORDS = 54
_NEGATIVE, _NEUTRAL, _POSITIVE = np.eye(len(sentiment.LABELS))


@cache
def written(work: Path, seed: int = settings.SEED) -> Material:
    """The seed decides which identities fill the placeholders."""
    made = messages.examples("train", np.random.default_rng(seed))
    known = {name: targets(made[name], task) for name, task in TAUGHT.items()}
    return labelled([example.text for example in made["abuse"]], **known)


@cache
def _calm(work: Path) -> Material:
    """Neither abusive nor negative, since a complaint about "people" turns hateful if it names them."""
    rated = [example for name in _RATED for example in corpus.examples(work, name)]
    public = labelled(
        [each.text for each in rated], sentiment=targets(rated, TAUGHT["sentiment"]), abuse=0, harm=0
    )
    every = joined(public, *[written(work)] * 3)
    calm = (every.targets("sentiment")[:, 0] == 0) & (every.targets("abuse")[:, 0] == 0)
    return every.pick([row for row in np.flatnonzero(calm) if not is_suspect(work, every.texts[row])])


def _short(material: Material) -> Material:
    return material.pick([row for row, text in enumerate(material.texts) if len(text.split()) <= _SHORT])


def identities(work: Path, random: Generator) -> Material:
    """Everyday texts with an identity named in them, and short sentences about anyone made about a group."""
    named = _calm(work).sample(4 * len(_calm(work).texts), random)
    cheerful = [each.text for each in corpus.examples(work, "sentiment140")[::3] if "positive" in each.labels]
    sentences = [
        sentence
        for text in _calm(work).texts + cheerful
        for sentence in rewriting.sentences(text)
        if 2 < len(sentence.split()) <= _SHORT
    ]
    mentions = labelled(sentences, abuse=0, harm=0).rewritten(lambda text: about_a_group(text, random))
    mentions = mentions.pick([n for n, text in enumerate(mentions.texts) if not is_suspect(work, text)])
    twice = mentions.rewritten(lambda text: about_a_group(text, random))
    # Outside hate, hardly any text is little more than the names of groups.
    bare = [filled(choice(_BARE, random), random) for _ in range(len(mentions.texts) // 3)]
    named = named.rewritten(lambda text: with_identity(text, random))
    every = joined(named, mentions, twice, twice, labelled(bare, sentiment=_NEUTRAL, abuse=0, harm=0))
    maligned = [row for row, text in enumerate(every.texts) if suspect_words(work, text)]
    return joined(every, every.pick(maligned * settings.MALIGNED_COPIES))


def swearing(work: Path, random: Generator) -> Material:
    """Davidson's tweets that were not rated hateful, many in African-American English.

    Other sets have these words only in hate. Without a "you", they are no attack either.
    """
    rated = [
        each if _YOU.search(each.text) else each._replace(unknown=())
        for each in corpus.examples(work, "davidson")
        if "hate" not in each.labels
    ]
    return labelled([each.text for each in rated], abuse=targets(rated, TAUGHT["abuse"]))


def names(work: Path, random: Generator) -> Material:
    """Alone and in sentences. Those that hold a rude string come far more often than the rest."""
    rude = rude_words(work)
    every = [name for name in rewriting.names() if name.lower() not in rude]
    unlucky = [name for name in every if any(word in name.lower() for word in rude)]
    drawn = every[::3] + unlucky * settings.UNLUCKY_NAME_COPIES
    hosts = _short(_calm(work)).sample(len(drawn), random)
    inside = [rewriting.with_name(text, name, random) for text, name in zip(hosts.texts, drawn, strict=True)]
    return joined(
        labelled(drawn, sentiment=_NEUTRAL, emotion=0, abuse=0, harm=0), hosts._replace(texts=inside)
    )


def single_emoji(work: Path, random: Generator) -> Material:
    """Every emoji, alone, repeated and in a harmless sentence. Only the raised finger is abuse by itself."""

    def alone(emoji: list[str], **known: np.ndarray | float) -> Material:
        return labelled([picture * count for picture in emoji for count in (1, 1, 2, 3)], **known)

    def inside(emoji: list[str], copies: int) -> list[str]:
        hosts = _short(_calm(work)).sample(copies * len(emoji), random).texts
        return [
            choice(
                (f"{text} {picture}", f"{picture} {text}", f"{choice(text.split(), random)} {picture}"),
                random,
            )
            for text, picture in zip(hosts, emoji * copies, strict=True)
        ]

    innocent = [picture for picture in pictures.every() if picture != pictures.OBSCENE]
    profane = np.array(
        [label == "profanity" or (np.nan if label == "insult" else 0) for label in harm.LABELS]
    )
    obscene = {"sentiment": _NEGATIVE, "abuse": np.array([1, np.nan, 0]), "harm": profane}
    glad = [each for each in pictures.LAUGHING + pictures.GLAD + pictures.LOVING if each != "💀"]
    return joined(
        alone(innocent, abuse=0, harm=0),
        alone(rewriting.plain_emoji(), sentiment=0.85 * _NEUTRAL + 0.15 * _POSITIVE, abuse=0, harm=0),
        alone(glad * 3, sentiment=_POSITIVE, abuse=0, harm=0),
        alone((pictures.SAD + pictures.CROSS) * 3, sentiment=_NEGATIVE, abuse=0, harm=0),
        labelled(inside([each for each in innocent if each not in pictures.RUDE], 12), abuse=0, harm=0),
        alone([pictures.OBSCENE] * 40, **obscene),
        labelled(inside([pictures.OBSCENE], 400), **obscene),
    )


def buried(work: Path, random: Generator) -> Material:
    """A window's worth of harmless text, every third with an abusive message inside."""
    lines, filler = written(work), _calm(work).texts
    abusive = _short(lines.pick(np.flatnonzero(lines.targets("abuse")[:, 0] == 1))).sample(15_000, random)
    cores = joined(
        labelled(abusive.texts, abuse=abusive.targets("abuse"), harm=abusive.targets("harm")),
        labelled([""] * 2 * len(abusive.texts), abuse=0, harm=0),
    )

    def bury(core: str) -> str:
        around = " ".join(choice(filler, random) for _ in range(5)).split()
        around = around[: random.integers(_SHORT + 2, _WINDOW_WORDS) - len(core.split())]
        around.insert(random.integers(len(around) + 1), core)
        return " ".join(around)

    return cores.rewritten(bury)
