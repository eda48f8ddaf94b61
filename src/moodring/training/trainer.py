"""What every family's trainer is given, and what it must provide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from moodring.model.scorer import Scorer
from moodring.model.task import Task


class Labelled(NamedTuple):
    texts: list[str]
    targets: np.ndarray  # label numbers or, for a multi-label task, `[texts, labels]` of 0 and 1


class Progress(NamedTuple):
    done: float  # from 0 to 1
    loss: float | None = None
    # Given at each checkpoint: `[validation texts, labels]`. They make the learning curve.
    validation_logits: np.ndarray | None = None


@dataclass(frozen=True)
class Job:
    task: Task
    train: Labelled
    validation: Labelled  # has no rows in the second fit of a trainer that refits
    seed: int
    report: Callable[[Progress], None]


class Trainer(Protocol):
    """A frozen dataclass whose fields are the family's settings."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]]

    def fit(self, job: Job) -> Scorer:
        """On Ctrl-C after a checkpoint, raises `Interrupted` with the best one so far."""

    def refits(self, rows: int) -> bool:
        """Whether, once calibrated on the validation part, it is worth fitting again on all the rows."""


class Interrupted(KeyboardInterrupt):
    def __init__(self, scorer: Scorer) -> None:
        super().__init__()
        self.scorer = scorer
