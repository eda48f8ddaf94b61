"""What every family's trainer is given, and what it must provide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, runtime_checkable

import numpy as np
from msgspec import Meta

from moodring.model.scorer import Scorer
from moodring.model.task import Task

# Types for settings. `moodring.train` holds values to their bounds, and quotes the description if one fails.
Count = Annotated[int, Meta(ge=1, description="a whole number from 1 up")]
Whole = Annotated[int, Meta(ge=0, description="a whole number from 0 up")]
Positive = Annotated[float, Meta(gt=0, le=1e9, description="a number above 0")]
Share = Annotated[float, Meta(ge=0, lt=1, description="a number from 0 to below 1")]

MOST_ROWS_TO_REFIT = 100_000  # with more, the validation part adds too little to pay for a second fit


class Labelled(NamedTuple):
    texts: list[str]
    targets: np.ndarray  # label numbers or, for a multi-label task, `[texts, labels]` of 0 and 1


class Progress(NamedTuple):
    done: float  # from 0 to 1
    loss: float | None = None
    # Given at each checkpoint: `[validation texts, labels]`. They make the learning curve.
    validation_logits: np.ndarray | None = None
    trial: Mapping[str, Any] | None = None  # in a search, the settings that this checkpoint tried


@dataclass(frozen=True)
class Job:
    task: Task
    train: Labelled
    validation: Labelled  # has rows only in the first fit, and none if texts are very few
    seed: int
    report: Callable[[Progress], None]
    calibrate: bool = True  # whether logits will be calibrated, and so are judged that way
    only_for: list[str] | None = None  # in cross-validation, all that the scorer will ever be asked about


class Trainer(Protocol):
    """A frozen dataclass whose fields are the family's settings."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]]

    def fit(self, job: Job) -> Scorer:
        """On Ctrl-C after a checkpoint, raises `Interrupted` with the best one so far."""

    def refits(self, rows: int) -> bool:
        """Whether, once calibrated on the validation part, it is worth fitting again on all the rows."""


@runtime_checkable
class AddsLabels(Protocol):
    """A trainer whose model may give answers that it was not trained on."""

    def with_added_labels(self, scorer: Any, task: Task) -> tuple[Scorer, Task]:
        """Given what `fit` returned and the calibrated task. New labels come last."""


@runtime_checkable
class Blends(Protocol):
    """A trainer whose scorer sums the logits of its members, which held-out texts then weigh."""

    def member_logits(self, scorer: Any, texts: list[str]) -> np.ndarray:
        """`[members, texts, labels]`, given what `fit` returned."""

    def blended(self, scorer: Any, weights: np.ndarray) -> Scorer:
        """With each member's logits multiplied by its weight."""


class Interrupted(KeyboardInterrupt):
    def __init__(self, scorer: Scorer) -> None:
        super().__init__()
        self.scorer = scorer
