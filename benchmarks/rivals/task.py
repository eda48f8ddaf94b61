"""TweetEval's sentiment task: its texts, its measure, and the offsets that suit that measure."""

from functools import cache
from itertools import product

import numpy as np
from scipy.ndimage import gaussian_filter

from moodring import datasets
from moodring.datasets.sentiment import LABELS
from moodring.metrics.scores import Outcomes, overall

_STEPS = np.linspace(-2, 2, 81)  # an offset's values, in standard deviations of the logits
_SOFTNESS = 2  # an offset is judged with this many neighbours, so that a few texts cannot pick it


@cache
def split(name: str) -> tuple[list[str], np.ndarray]:
    """Texts, and their labels' numbers."""
    texts, labels = datasets.labelled("tweeteval/sentiment", name)
    return texts, np.array([LABELS.index(label) for label in labels])


def outcomes(gold: np.ndarray, choices: np.ndarray) -> Outcomes:
    return Outcomes.of_choices(gold, choices, len(LABELS))


def recall(gold: np.ndarray, choices: np.ndarray) -> float:
    return float(overall(outcomes(gold, choices))["recall"])


def best_offsets(gold: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """What to add to each label's logit for the best macro-recall."""
    steps = _STEPS * (logits - logits.mean(axis=1, keepdims=True)).std()
    grid = np.array([(negative, 0, positive) for negative, positive in product(steps, steps)])
    recalls = np.array([recall(gold, (logits + offsets).argmax(axis=1)) for offsets in grid])
    return grid[gaussian_filter(recalls.reshape(len(steps), -1), _SOFTNESS).argmax()]
