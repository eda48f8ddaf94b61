"""The built-in model's scores: on test sets to report, or with `--split validation` to choose a design."""

import argparse

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import moodring
from benchmarks import fairness, hard, suggestions
from benchmarks.tables import table
from moodring import datasets
from moodring.datasets.sentiment import LABELS
from moodring.metrics.scores import Outcomes, calibration_error, overall
from recipes.careful.examples import targets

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
    ("tweet-sentiment-extraction", "recall"),
    ("cebab", "recall"),
    ("finance-tweets", "recall"),
)
_CALIBRATED = (
    *("tweeteval/sentiment", "review-sentences", "sentiment140/manual", "tweet-sentiment-extraction"),
    *("semeval2018-emotion", "goemotions", "olid", "edos", "tweets-with-emoji-2023", "tweeteval/emoji"),
)
_NAMES = {"recall": "macro-recall", "f1": "macro-F1", "jaccard": "Jaccard"}


def vader_recall(texts: list[str], labels: list[str]) -> float:
    """With the cut-offs that its authors give."""
    vader = SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in texts])
    choices = 1 + (compound >= 0.05).astype(int) - (compound <= -0.05)
    gold = np.array([LABELS.index(label) for label in labels])
    return float(overall(Outcomes.of_choices(gold, choices, len(LABELS)))["recall"])


def labelled_sets(model: moodring.Model, split: str) -> str:
    rows = []
    for name, measure in MEASURES:
        entry = datasets.describe(name)
        used = split if split in entry.splits else "validation"
        if used in entry.splits:
            texts, labels = datasets.labelled(name, used)
            result = moodring.evaluate(model, texts, labels, task=entry.task)
            interval = " to ".join(f"{100 * end:.1f}" for end in result.intervals[measure])
            vader = vader_recall(texts, labels) if entry.task == "sentiment" else ""
            rows.append((name, used, len(texts), _NAMES[measure], getattr(result, measure), interval, vader))
    return table(("Set", "Split", "Texts", "Measure", "moodring", "95% interval", "VADER"), rows)


def calibration(model: moodring.Model, split: str) -> str:
    """Of the answer's confidence where one label holds, and of each label's score where several may."""
    rows = []
    for name in _CALIBRATED:
        entry = datasets.describe(name)
        used, task = split if split in entry.splits else "validation", model.tasks[entry.task]
        if used not in entry.splits:
            continue
        examples = datasets.load(name, used)
        if task.multi_label:
            scored = model.predict([each.text for each in examples], task.name, True, check_language=False)
            scores = np.column_stack([scored[task.score_column(label)] for label in task.labels])
            truth = targets(examples, task)
            known = ~np.isnan(truth + scores)
            error = calibration_error(scores[known], truth[known])
        else:
            pairs = [(each.text, each.labels[0]) for each in examples if each.labels[0] in task.labels]
            error = moodring.evaluate(model, *zip(*pairs, strict=True), task=task.name).calibration_error
        rows.append((f"`{task.name}`", name, used, f"{error:.3f}"))
    return table(("Task", "Set", "Split", "Expected calibration error"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model file with the built-in tasks")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    arguments = parser.parse_args()
    measured = moodring.load(arguments.model)
    for measure in (
        *(labelled_sets, hard.by_kind, hard.harm, suggestions.on_tweets, suggestions.on_messages),
        *(calibration, fairness.separation, fairness.kinds),
    ):
        print(measure(measured, arguments.split), end="\n\n")
