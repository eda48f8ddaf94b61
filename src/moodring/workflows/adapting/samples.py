"""Model-written everyday messages, which stand for all that an adaptation should leave alone."""

from pathlib import Path

import numpy as np

from moodring.model.model import Model
from moodring.model.plan import Plan

ANCHORS, UNRELATED = (Path(__file__).with_name(name) for name in ("anchors.txt", "unrelated.txt"))


def anchors() -> list[str]:
    """Corrections are fitted so as to move these texts' logits little."""
    return ANCHORS.read_text("utf-8").splitlines()


def unrelated() -> list[str]:
    """No weight was fitted to these, so they show how many answers change."""
    return UNRELATED.read_text("utf-8").splitlines()


def changed_shares(model: Model, before: np.ndarray, adapted: Model, after: np.ndarray) -> dict[str, float]:
    """For each task, the share of texts whose answer differs, given each model's logits."""
    names = list(model.tasks)
    old, new = Plan(model.tasks, names).decide(before), Plan(adapted.tasks, names).decide(after)
    return dict(zip(names, (old.choices != new.choices).mean(axis=1).tolist(), strict=True))
