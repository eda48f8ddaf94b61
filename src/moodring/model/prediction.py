"""One text's answers."""

from collections.abc import Iterator, Mapping

import numpy as np

from moodring.model.plan import Decisions, Plan
from moodring.model.task import Task


class Answer:
    """One task's answer. Unless the text's status is `ok`, the label and confidence are None."""

    __slots__ = ("_index", "_made", "_plan")

    def __init__(self, plan: Plan, made: Decisions | None, index: int) -> None:
        self._plan, self._made, self._index = plan, made, index

    @property
    def label(self) -> str | None:
        if self._made is None:
            return None
        return self._plan.answers[self._index][self._made.choices.item(self._index)]

    @property
    def confidence(self) -> float | None:
        return None if self._made is None else self._made.confidences.item(self._index)

    @property
    def scores(self) -> dict[str, float]:
        scores = self._scores
        return {} if scores is None else dict(zip(self._task.labels, scores.tolist(), strict=True))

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

    @property
    def _task(self) -> Task:
        return self._plan.tasks[self._index]

    @property
    def _scores(self) -> np.ndarray | None:
        return None if self._made is None else self._made.scores[0, self._plan.columns[self._index]]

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
        return Answer(self._plan, self._made, self._plan.positions[name])

    def row(self) -> dict[str, str | float | None]:
        """As a row of `predict`'s table."""
        row: dict[str, str | float | None] = {"status": self.status}
        polarity = {}
        for task in self._plan.tasks:
            answer, (label, confidence) = self[task.name], task.columns
            row[label], row[confidence] = answer.label, answer.confidence
            if task.has_polarity:
                scores = answer._scores
                polarity["polarity"] = None if scores is None else float(task.polarity(scores))
        return row | polarity

    def __iter__(self) -> Iterator[str]:
        return iter(self._plan.positions)

    def __len__(self) -> int:
        return len(self._plan.tasks)

    def __repr__(self) -> str:
        return f"Prediction(status={self.status!r}, {', '.join(f'{name}={self[name]}' for name in self)})"
