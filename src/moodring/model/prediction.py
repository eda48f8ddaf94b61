"""One text's answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from moodring.model.plan import Decisions, Plan
from moodring.model.task import NONE, Task


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Answer:
    """One task's answer. Unless the text's status is `ok`, the label and confidence are None."""

    label: str | None
    confidence: float | None
    _task: Task
    _scores: np.ndarray | None

    @property
    def scores(self) -> dict[str, float]:
        return (
            {} if self._scores is None else dict(zip(self._task.labels, self._scores.tolist(), strict=True))
        )

    @property
    def labels(self) -> list[str]:
        """All that hold."""
        if self.label is None or self._scores is None:
            return []
        if not self._task.multi_label:
            return [self.label]
        return [
            label
            for label, holds in zip(self._task.labels, self._task.holding(self._scores), strict=True)
            if holds
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and (self.label, self.scores) == (other.label, other.scores)

    def __repr__(self) -> str:
        return f"Answer(label={self.label!r}, confidence={self.confidence and round(self.confidence, 3)})"


class Prediction(Mapping[str, Answer]):
    """A status, and an `Answer` under each task's name."""

    __slots__ = ("_made", "_plan", "status")

    def __init__(self, status: str, plan: Plan, made: Decisions | None) -> None:
        self.status, self._plan, self._made = status, plan, made

    def __getitem__(self, name: str) -> Answer:
        index = self._plan.positions[name]
        return Answer(*self._decision(index), self._plan.tasks[index], self._scores(index))

    def row(self) -> dict[str, str | float | None]:
        """As a row of `predict`'s table."""
        row: dict[str, str | float | None] = {"status": self.status}
        polarity = {}
        for index, task in enumerate(self._plan.tasks):
            label, confidence = task.columns
            row[label], row[confidence] = self._decision(index)
            if task.has_polarity:
                scores = self._scores(index)
                polarity["polarity"] = None if scores is None else float(task.polarity(scores))
        return row | polarity

    def _decision(self, index: int) -> tuple[str | None, float | None]:
        if self._made is None:
            return None, None
        labels, choice = self._plan.tasks[index].labels, self._made.choices.item(index)
        return labels[choice] if choice < len(labels) else NONE, self._made.confidences.item(index)

    def _scores(self, index: int) -> np.ndarray | None:
        return None if self._made is None else self._made.scores[0, self._plan.columns[index]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._plan.positions)

    def __len__(self) -> int:
        return len(self._plan.tasks)

    def __repr__(self) -> str:
        return f"Prediction(status={self.status!r}, {', '.join(f'{name}={self[name]}' for name in self)})"
