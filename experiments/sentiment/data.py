"""Sentiment140 and the tweets that people labelled, and how answers to them are scored."""

from functools import cache, partial

import numpy as np

from experiments.run import QUICK_TEXTS, Answers, Data, Parts, Result, label_numbers, sample
from experiments.scoring import choices, summary
from moodring import datasets

NEUTRAL = "neutral"
BAND = 0.1  # two probabilities that differ by less mean neutral
_VALIDATION_TEXTS = 5000


def task(quick: bool) -> Data:
    return Data("sentiment140", partial(parts, quick), measure)


@cache
def parts(quick: bool) -> Parts:
    """`people` is validation data too: it shows how a model that learned from emoticons does on moods."""
    validation, test = (datasets.load("sentiment140", split) for split in ("validation", "test"))
    people = datasets.load("tweeteval/sentiment", "validation")
    return {
        "train": validation if quick else datasets.load("sentiment140"),
        "validation": sample(validation, QUICK_TEXTS if quick else _VALIDATION_TEXTS),
        "people": [example for example in people if example.labels != (NEUTRAL,)],
        "test": sample(test, QUICK_TEXTS if quick else None),
        "manual": datasets.load("sentiment140/manual", "test"),
    }


def measure(parts: Parts, answers: Answers) -> Result:
    """`manual` scores the positive and negative tweets alone, and `band` all of them, with three labels."""
    labels, neutral = [*answers.labels, NEUTRAL], len(answers.labels)
    result = {}
    for name in ("validation", "people", "test", "manual"):
        gold = label_numbers(parts[name], labels)
        result[name] = summary(gold[gold != neutral], choices(answers, name)[gold != neutral], neutral)
    gold, chosen = label_numbers(parts["manual"], labels), choices(answers, "manual")
    inside = np.ptp(np.exp(answers.scores["manual"]), axis=1) < BAND
    banded = np.where(inside, neutral, np.where(chosen == neutral, len(labels), chosen))
    result["band"] = summary(gold, banded, len(labels)) | {
        "neutral_inside": float(inside[gold == neutral].mean()),
        "others_inside": float(inside[gold != neutral].mean()),
    }
    return result
