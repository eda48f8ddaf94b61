"""A question that a model answers: its labels, and the numbers that calibrate and decide them."""

from dataclasses import dataclass
from typing import Any, Literal, NoReturn

import numpy as np

from moodring.errors import MoodringError

NONE = "none"  # the answer of a multi-label task when no label holds
Kind = Literal["single", "multi", "graded"]


class _Fixed(dict[str, float]):
    """A dict, so that JSON takes it, that refuses a change which its task would never see."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(
            "a model never changes: moodring.adapt(model, thresholds={label: value}) makes one with other "
            "thresholds, and dict(task.thresholds) is a copy that you may change"
        )

    __setitem__ = __delitem__ = __ior__ = update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


@dataclass(frozen=True)
class Task:
    """One label holds (`single`), or any number (`multi`), or any number in rising order of gravity, each of
    which implies the first (`graded`).
    """

    name: str
    labels: tuple[str, ...]
    kind: Kind = "single"
    # One number for each label. Left empty, they leave logits as they are and decide by the plain rule.
    scales: tuple[float, ...] = ()
    biases: tuple[float, ...] = ()
    decisions: tuple[float, ...] = ()  # offsets if one label holds, else thresholds
    default: bool = True  # whether it is answered unasked

    def __post_init__(self) -> None:
        if self.name in ("", "status", "polarity"):
            raise MoodringError(f"a task cannot be named {self.name!r}: choose another name")
        if self.kind not in ("single", "multi", "graded") or not self.labels:
            raise MoodringError(f"the task {self.name} needs labels, and a kind of single, multi or graded")
        object.__setattr__(self, "labels", tuple(self.labels))
        for field, plain in (("scales", 1.0), ("biases", 0.0), ("decisions", 0.5 * self.multi_label)):
            numbers = tuple(map(float, getattr(self, field))) or (plain,) * len(self.labels)
            if len(numbers) != len(self.labels):
                raise MoodringError(
                    f"the task {self.name} has {len(self.labels)} labels but {len(numbers)} {field}"
                )
            object.__setattr__(self, field, numbers)

    @property
    def multi_label(self) -> bool:
        return self.kind != "single"

    @property
    def thresholds(self) -> dict[str, float]:
        """The score at which each label holds. Empty where exactly one holds."""
        return _Fixed(zip(self.labels, self.decisions, strict=True) if self.multi_label else ())

    @property
    def offsets(self) -> dict[str, float]:
        """What is added to each log-probability before the best is taken. Empty where several may hold."""
        return _Fixed(() if self.multi_label else zip(self.labels, self.decisions, strict=True))

    @property
    def has_polarity(self) -> bool:
        return self.name == "sentiment" and "negative" in self.labels and "positive" in self.labels

    @property
    def columns(self) -> tuple[str, str]:
        """The names of its label's and its confidence's columns."""
        return self.name, f"{self.name}_confidence"

    def score_column(self, label: str) -> str:
        """A label called `confidence` gets a trailing underscore, as its name is taken."""
        return f"{self.name}_{label}" + "_" * (label.rstrip("_") == "confidence")

    def polarity(self, scores: np.ndarray) -> np.ndarray:
        return scores.T[self.labels.index("positive")] - scores.T[self.labels.index("negative")]

    def holding(self, scores: np.ndarray) -> np.ndarray:
        """Which labels of a multi-label task hold, given scores with the labels on the last axis."""
        return scores >= np.array(self.decisions, np.float32)
