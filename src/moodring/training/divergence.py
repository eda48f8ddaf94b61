"""Telling whether the weights that a training ends with are of any use."""

import numpy as np

from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.training.checkpoints import diverged, logits_of, scores_of
from moodring.training.trainer import Labelled

_SAMPLE = 64  # texts
_MOST_FALL = 0.1  # of macro-F1. More than this is no luck, on texts that the second fit was trained on


def require_sound(scorer: Scorer, texts: list[str], task: Task) -> None:
    """Refuse weights that have overflowed, or that give all their training texts the same scores."""
    distinct = list(dict.fromkeys(texts))
    logits = logits_of(scorer, distinct[:: -(-len(distinct) // _SAMPLE)], task)
    if not np.isfinite(logits).all():
        raise diverged("the model's scores are not numbers")
    if len(logits) > 1 and not np.ptp(logits, axis=0).any():
        raise diverged("the model gives every text the same scores")


def holds_up(scorer: Scorer, task: Task, validation: Labelled, f1: float) -> bool:
    """Whether a second fit, under the first one's calibration, still has about the `f1` that is reported."""
    logits = logits_of(scorer, validation.texts, task)
    if not np.isfinite(logits).all():
        return False
    return scores_of(task, logits, validation.targets)["f1"] >= f1 - _MOST_FALL
