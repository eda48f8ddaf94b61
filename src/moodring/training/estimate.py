"""What held-out texts say of a model, and how far that can be trusted."""

from typing import Any

import numpy as np
from scipy.stats import binomtest

from moodring.metrics.scores import intervals
from moodring.model.task import Task
from moodring.training.checkpoints import outcomes_of, scores_of


def estimate(task: Task, logits: np.ndarray, targets: np.ndarray) -> dict[str, Any]:
    """The scores, with a 95% interval of macro-F1.

    A bootstrap of a few texts without a mistake has no width, so the interval also covers Wilson's.
    """
    scores, texts = scores_of(task, logits, targets), len(targets)
    wilson = binomtest(round(scores["f1"] * texts), texts).proportion_ci(method="wilson")
    ends = [*intervals(outcomes_of(task, logits, targets))["f1"], *map(float, wilson)]
    return {"texts": texts, **scores, "interval": [min(ends), max(ends)]}
