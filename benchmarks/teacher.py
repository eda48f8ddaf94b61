"""Where sentiment is lost between the teacher and the built-in model, after `recipes --teacher`."""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sklearn.metrics import recall_score

import moodring
from benchmarks.tables import table
from moodring import datasets
from moodring.datasets.sentiment import LABELS
from moodring.text.texts import Texts
from moodring.training.tokens import encode
from recipes import answers, specialists
from recipes.lessons import Lessons
from recipes.settings import Settings

SETS = ("tweeteval/sentiment", "review-sentences")


def recall(logits: np.ndarray, labels: list[str]) -> float:
    """With each label's probability divided by its mean, so that no model gains by its calibration."""
    chances = softmax(logits[:, : len(LABELS)], axis=1)
    return recall_score(
        labels, np.array(LABELS)[(chances / chances.mean(axis=0)).argmax(axis=1)], average="macro"
    )


def compare(work: Path, settings: Settings) -> str:
    lessons, asking, columns = Lessons(work, settings.seed), answers.asker(work, settings), []
    for name in SETS:
        texts, labels = datasets.labelled(name, "validation")
        teacher = asking(texts)[:, : len(LABELS)]
        small = specialists.mean_logits(lessons, settings, "sentiment", encode(lessons.vocabulary, texts))
        both = settings.teacher_share * teacher + (1 - settings.teacher_share) * small
        ours = moodring.load().scorer.logits(Texts.from_strings(texts), len(LABELS))
        columns.append([recall(logits, labels) for logits in (small, teacher, both, ours)])
    names = ("The specialists", "The teacher", "Both together", "The built-in model")
    return table(
        ("Validation macro-recall", *(f"`{name}`" for name in SETS)), zip(names, *columns, strict=True)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/recipe"), help="the recipe's folder")
    print(compare(parser.parse_args().work, Settings()))
