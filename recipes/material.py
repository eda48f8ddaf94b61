"""Texts with what a network should say about them, and the ways in which they are picked and joined."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from moodring.training.distillation.student import probabilities
from moodring.training.goals import Goal
from recipes import settings
from recipes.tasks import TAUGHT, outputs


class Material(NamedTuple):
    texts: list[str]
    goals: list[Goal]

    def pick(self, rows: Sequence[int] | np.ndarray) -> Self:
        rows = np.asarray(rows, int)
        goals = [replace(goal, targets=goal.targets[rows]) for goal in self.goals]
        return type(self)([self.texts[row] for row in rows], goals)

    def sample(self, size: int, random: np.random.Generator) -> Self:
        """Each text once before any comes again."""
        return self.pick(np.resize(random.permutation(len(self.texts)), size))

    def rewritten(self, rewrite: Callable[[str], str]) -> Self:
        """The texts that `rewrite` changes, with the goals that they had."""
        texts = list(map(rewrite, self.texts))
        return self._replace(texts=texts).pick([n for n, text in enumerate(texts) if text != self.texts[n]])

    def targets(self, task: str) -> np.ndarray:
        return next(goal.targets for goal in self.goals if list(goal.outputs) == outputs(task))


def joined(*parts: Material) -> Material:
    """Of materials whose goals are for the same outputs."""
    goals = [
        replace(same[0], targets=np.concatenate([goal.targets for goal in same]))
        for same in zip(*(part.goals for part in parts), strict=True)
    ]
    return Material([text for part in parts for text in part.texts], goals)


def labelled(texts: list[str], **targets: np.ndarray | float) -> Material:
    """With a goal for each of the teacher's tasks. What is left out is not known."""
    goals = []
    for name, task in TAUGHT.items():
        own = np.broadcast_to(np.float32(targets.get(name, np.nan)), (len(texts), len(task.labels)))
        goals.append(Goal(own.copy(), outputs(name), task.multi_label, settings.LABEL_WEIGHTS[name]))
    return Material(texts, goals)


def answered(texts: list[str], logits: np.ndarray) -> Material:
    """Logits for the teacher's tasks are softened, so that they also tell which texts came near a label."""
    softened, goals = logits.astype(np.float32) / settings.TEMPERATURE, []
    for name, task in TAUGHT.items():
        targets, weight = probabilities(task, softened[:, outputs(name)]), settings.ANSWER_WEIGHTS[name]
        goals.append(Goal(targets, outputs(name), task.multi_label, weight, False, settings.TEMPERATURE))
    return Material(texts, goals)
