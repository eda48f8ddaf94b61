"""The default model's tasks, and which of the network's outputs are whose."""

from collections.abc import Sequence

import numpy as np

from moodring.datasets import tweeteval
from moodring.model.task import Task
from recipes import pictures
from recipes.careful import examples

TAUGHT = examples.TASKS  # the teacher's, whose outputs come first
EMOJI = Task("emoji", pictures.LABELS)
EMOTICON = Task("emoticon", ("negative", "positive"))  # Sentiment140's labels, which only training uses
_EMOJI20 = 20
_SIZES = {
    **{name: len(task.labels) for name, task in TAUGHT.items()},
    **{"emoji": len(EMOJI.labels), "emoji20": _EMOJI20, "emoticon": len(EMOTICON.labels)},
}


def built_in_tasks() -> dict[str, Task]:
    """Uncalibrated, in the order of the network's outputs."""
    emoji20 = Task("emoji20", tuple(tweeteval.label_names("emoji")), default=False)
    return {**TAUGHT, "emoji": EMOJI, "emoji20": emoji20}


def outputs(*names: str) -> list[int]:
    """The logits of these tasks, or else all."""
    owners = np.repeat(list(_SIZES), list(_SIZES.values()))
    return np.flatnonzero(np.isin(owners, names or list(_SIZES))).tolist()


def shares(labels: Sequence[Sequence[str]], task: Task, decay: float = 1.0) -> np.ndarray:
    """`[texts, labels]`, where a text's labels share its weight. Each gets `decay` times the one before."""
    numbers = {label: number for number, label in enumerate(task.labels)}
    targets = np.zeros((len(labels), len(numbers)), np.float16)
    for row, own in enumerate(labels):
        total = sum(decay**place for place in range(len(own)))
        for place, label in enumerate(own):
            targets[row, numbers[label]] += decay**place / total
    return targets
