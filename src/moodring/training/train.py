"""`moodring.train`: from texts and labels to a calibrated model of any family."""

import logging
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any

import numpy as np

from moodring.errors import MoodringError, needs_extra
from moodring.files.wording import listing
from moodring.model.model import Model
from moodring.model.task import Task
from moodring.training.examples import read_examples, read_examples_of
from moodring.training.settings import make_trainer
from moodring.training.split import Division, folds, held_out, label_counts, part
from moodring.training.trainer import Labelled, Trainer

with needs_extra("train"):
    from moodring.training.run import Run
    from moodring.training.run import Update as Update

_FOLDS, _MOST_ROWS_TO_CROSS = 5, 1500
_SEEDS = 2**31  # what every family's library takes

Validation = float | tuple[Iterable[Any], Iterable[Any]] | None
log = logging.getLogger(__name__)


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C, once there was a checkpoint. `model` is the best so far, calibrated and ready to save."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model


def train(
    texts: Iterable[str | None],
    labels: Iterable[Any],
    family: str = "fast",
    task: str = "label",
    seed: int = 0,
    preset: str | None = None,
    *,
    validation: Validation = None,
    calibrate: bool = True,
    progress: Callable[[Update], None] | None = None,
    **settings: Any,
) -> Model:
    """`labels` has a label for each text or, for a multi-label task, a list of them.

    `validation` is the share of the rows to hold out, or `(texts, labels)` that are never trained on.
    By default, a few rows are cross-validated.
    Without `calibrate`, the model's scores and decisions are the family's own, as in the papers.
    """
    trainer = make_trainer(family, preset, settings)
    return train_with(trainer, texts, labels, task, seed, validation, calibrate, progress)


def train_with(
    trainer: Trainer,
    texts: Iterable[str | None],
    labels: Iterable[Any],
    task: str = "label",
    seed: int = 0,
    validation: Validation = None,
    calibrate: bool = True,
    progress: Callable[[Update], None] | None = None,
) -> Model:
    seed = checked_seed(seed)
    asked, rows = read_examples(texts, labels, task)
    refits = trainer.refits(len(rows.texts))
    divisions = _divisions(asked, rows, validation, seed, refits)
    run = Run(trainer, asked, divisions, seed, calibrate, progress or (lambda _: None))
    try:
        run.fit()
        if refits and len(divisions[0].train.texts) < len(rows.texts):
            run.refit(rows)
    except KeyboardInterrupt:
        if run.model is None:
            raise
        run.model.about["interrupted"] = True
        raise TrainingInterrupted(run.model) from None
    assert run.model is not None
    return run.model


def checked_seed(seed: int) -> int:
    if not isinstance(seed, Integral) or not 0 <= seed < _SEEDS:
        raise MoodringError(f"the seed must be a whole number from 0 to {_SEEDS - 1}, not {seed!r}")
    return int(seed)


def _divisions(task: Task, rows: Labelled, validation: Validation, seed: int, refits: bool) -> list[Division]:
    """One or, to cross-validate a few rows, several."""
    if isinstance(validation, tuple | list) and len(validation) == 2:
        return [Division(rows, read_examples_of(task, *validation))]
    share = _usual_share(len(rows.texts)) if validation is None else validation
    if not isinstance(share, float) or not 0 < share <= 0.5:
        raise MoodringError("validation must be a share above 0 and up to 0.5, or a pair of texts and labels")
    crosses = validation is None and refits and len(rows.texts) <= _MOST_ROWS_TO_CROSS
    parts = folds(rows, _FOLDS, seed) if crosses else [held_out(rows, share, seed)]
    held = np.any(parts, axis=0)
    rare = np.flatnonzero(label_counts(rows.targets[held], len(task.labels)) == 0)
    if not held.any():
        log.warning("There are too few different texts to hold any out, so the scores are not calibrated")
    elif len(rare):
        names = listing([task.labels[number] for number in rare])
        log.warning(f"Too rare to split, so trained on but not validated: {names}")
    return [Division(part(rows, ~own), part(rows, own)) for own in parts]


def _usual_share(rows: int) -> float:
    """A tenth; but up to a fifth to reach 500 texts, and no more than 10,000."""
    return min(max(0.1, 500 / rows), 0.2, 10_000 / rows)
