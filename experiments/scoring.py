"""From a run's answers to its scores."""

import numpy as np

from experiments.run import Answers, Result
from moodring.metrics.scores import Outcomes, intervals, overall

MEASURES = ("accuracy", "precision", "recall", "f1")


def choices(answers: Answers, part: str) -> np.ndarray:
    """Label numbers. One past the last is no answer, which counts as wrong."""
    values = answers.scores[part] + answers.offsets
    return np.where(np.isnan(values[:, 0]), len(answers.labels), values.argmax(axis=1))


def summary(gold: np.ndarray, chosen: np.ndarray, labels: int) -> Result:
    outcomes = Outcomes.of_choices(gold, chosen, labels)
    scores, bounds = overall(outcomes), intervals(outcomes)
    return {
        "texts": len(gold),
        **{name: float(scores[name]) for name in MEASURES},
        "intervals": {name: bounds[name] for name in ("accuracy", "f1")},
    }
