"""The tasks that a call asks for, laid out for the deciding kernel."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from moodring.engine.decide import BIAS, DECISION, GRADED, IMPOSSIBLE, MULTI, SCALE, SINGLE, UNKEPT, decide
from moodring.engine.exponential import LANES
from moodring.errors import MoodringError
from moodring.model.task import NONE, Task

_KINDS = {"single": SINGLE, "multi": MULTI, "graded": GRADED}


class Decisions(NamedTuple):
    scores: np.ndarray  # [texts, padded labels]; `Plan.columns` says which are whose
    choices: np.ndarray  # [tasks, texts]: a label's index, or the number of labels for none
    confidences: np.ndarray  # [tasks, texts]


class Plan:
    def __init__(self, tasks: Mapping[str, Task], names: Sequence[str], scores: bool = True) -> None:
        """Without `scores`, a task has columns only if its answer or the polarity needs them."""
        for name in names:
            if name not in tasks:
                raise MoodringError(f"this model has no task {name!r}: choose from {', '.join(tasks)}")
        if not names:
            raise MoodringError(f"no task was asked for: choose from {', '.join(tasks)}")
        self.tasks = [tasks[name] for name in names]
        self.positions = {task.name: index for index, task in enumerate(self.tasks)}
        self.answers = [(*task.labels, NONE) for task in self.tasks]  # what each choice stands for
        sizes = [len(task.labels) for task in tasks.values()]
        first_logits = {name: sum(sizes[:index]) for index, name in enumerate(tasks)}
        self.columns: list[slice] = []
        layout, column, self._width, self.outputs = [], 0, 0, 0
        for task in self.tasks:
            count, kept = len(task.labels), scores or task.multi_label or task.has_polarity
            padded, place = count + -count % LANES, self._width if kept else UNKEPT
            self.columns.append(slice(self._width, self._width + count * kept))
            layout.append((_KINDS[task.kind], first_logits[task.name], column, count, place))
            self.outputs = max(self.outputs, first_logits[task.name] + padded)
            column += padded
            self._width += padded * kept
        self._layout, self._every_task = np.array(layout, np.int64), tasks
        self._rules = np.zeros((3, column), np.float32)
        self._rules[BIAS] = IMPOSSIBLE
        for task, (_, _, start, count, _) in zip(self.tasks, layout, strict=True):
            self._rules[[SCALE, BIAS, DECISION], start : start + count] = (
                task.scales,
                task.biases,
                task.decisions,
            )

    def without_scores(self) -> "Plan":
        """Writing out hundreds of emoji's scores takes longer than choosing one."""
        return Plan(self._every_task, list(self.positions), scores=False)

    def decide(self, logits: np.ndarray) -> Decisions:
        texts, width = logits.shape
        if width < self.outputs:
            narrow, logits = logits, np.zeros((texts, self.outputs), np.float32)
            logits[:, :width] = narrow
        scores, shape = np.empty((texts, self._width), np.float32), (len(self.tasks), texts)
        choices, confidences = np.empty(shape, np.int32), np.empty(shape, np.float32)
        decide(
            np.ascontiguousarray(logits, np.float32), self._layout, self._rules, scores, choices, confidences
        )
        return Decisions(scores, choices, confidences)
