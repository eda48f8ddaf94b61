"""The built-in model's scores: on test sets to report, or with `--split validation` to choose a design."""

import argparse
from collections import Counter

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import moodring
from moodring import datasets
from moodring.datasets.sentiment import LABELS
from moodring.metrics.scores import Outcomes, overall

MEASURES = (
    ("tweeteval/sentiment", "recall"),
    ("tweeteval/emotion", "f1"),
    ("tweeteval/offensive", "f1"),
    ("tweeteval/emoji", "f1"),
    ("semeval2018-emotion", "jaccard"),
    ("tweeteval/hate", "f1"),
    ("edos", "f1"),
    ("review-sentences", "recall"),
    ("sentiment140/manual", "recall"),
)
_NAMES = {"recall": "macro-recall", "f1": "macro-F1", "jaccard": "Jaccard"}


def vader_recall(texts: list[str], labels: list[str]) -> float:
    """With the cut-offs that its authors give."""
    vader = SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in texts])
    choices = 1 + (compound >= 0.05).astype(int) - (compound <= -0.05)
    gold = np.array([LABELS.index(label) for label in labels])
    return float(overall(Outcomes.of_choices(gold, choices, len(LABELS)))["recall"])


def labelled_sets(model: moodring.Model, split: str) -> None:
    print(
        "| Set | Split | Texts | Measure | moodring | 95% interval | VADER |\n|---|---|---|---|---|---|---|"
    )
    for name, measure in MEASURES:
        entry = datasets.describe(name)
        used = split if split in entry.splits else "validation"
        if used in entry.splits:
            texts, labels = datasets.labelled(name, used)
            result = moodring.evaluate(model, texts, labels, task=entry.task)
            low, high = result.intervals[measure]
            vader = f"{100 * vader_recall(texts, labels):.1f}" if entry.task == "sentiment" else ""
            print(
                f"| {name} | {used} | {len(texts):,} | {_NAMES[measure]} | "
                f"{100 * getattr(result, measure):.1f} | {100 * low:.1f} to {100 * high:.1f} | {vader} |"
            )


def emoji_suggestions(model: moodring.Model, split: str) -> None:
    print(
        "\n| Set | Tweets | With one of our emoji | Top-5 accuracy | The five commonest |\n"
        "|---|---|---|---|---|"
    )
    for name in ("tweets-with-emoji-2023", "tweets-with-emoji-2018"):
        every = list(zip(*datasets.labelled(name, split), strict=True))
        texts, labels = zip(*(pair for pair in every if pair[1] in model.tasks["emoji"].labels), strict=True)
        commonest = sum(count for _, count in Counter(labels).most_common(5)) / len(labels)
        top = moodring.evaluate(model, texts, labels, task="emoji").top_k[5]
        print(f"| {name} | {len(every):,} | {len(texts):,} | {100 * top:.1f} | {100 * commonest:.1f} |")


def identity_mentions(model: moodring.Model) -> None:
    texts = [example.text for example in datasets.load("identity-templates", "test") if not example.labels]
    flagged = np.mean([label != "none" for label in model.predict(texts, "abuse")["abuse"].to_pylist()])
    print(f"\nHarmless sentences of identity-templates flagged as abuse: {100 * flagged:.1f}%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model file with the built-in tasks")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    arguments = parser.parse_args()
    measured = moodring.load(arguments.model)
    labelled_sets(measured, arguments.split)
    emoji_suggestions(measured, arguments.split)
    if arguments.split == "test":
        identity_mentions(measured)
