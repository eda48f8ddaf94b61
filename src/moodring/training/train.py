"""`moodring.train`: from texts and labels to a calibrated model of any family."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from moodring.errors import MoodringError, needs_extra
from moodring.files.wording import listing
from moodring.model.model import Model
from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.training.examples import read_examples, read_examples_of
from moodring.training.settings import make_trainer, recorded
from moodring.training.split import held_out, label_counts, part
from moodring.training.trainer import AddsLabels, Interrupted, Job, Labelled, Progress, Trainer

with needs_extra("train"):
    from moodring.training.checkpoints import checkpoint_scores, fitted_task, logits_of, scores_of

_SEEDS = 2**31  # what every family's library takes

Validation = float | tuple[Iterable[Any], Iterable[Any]] | None
log = logging.getLogger(__name__)


class Update(NamedTuple):
    """How training is going."""

    refitting: bool  # whether this is the second fit, on all the rows
    done: float  # of this fit, from 0 to 1
    scores: dict[str, Any] | None  # at a checkpoint, its point on the learning curve
    asking: bool = False  # whether this is the wait for a teacher's answers, before a student is fitted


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
    job = Job(asked, *_divided(asked, rows, validation, seed), seed, lambda _: None, calibrate)
    run = _Run(trainer, job, progress or (lambda _: None))
    try:
        run.fit()
        if len(job.train.texts) < len(rows.texts) and trainer.refits(len(rows.texts)):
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


def _divided(task: Task, rows: Labelled, validation: Validation, seed: int) -> tuple[Labelled, Labelled]:
    if isinstance(validation, tuple | list) and len(validation) == 2:
        return rows, read_examples_of(task, *validation)
    share = _usual_share(len(rows.texts)) if validation is None else validation
    if not isinstance(share, float) or not 0 < share <= 0.5:
        raise MoodringError("validation must be a share above 0 and up to 0.5, or a pair of texts and labels")
    held = held_out(rows, share, seed)
    rare = np.flatnonzero(label_counts(rows.targets[held], len(task.labels)) == 0)
    if not held.any():
        log.warning("There are too few different texts to hold any out, so the scores are not calibrated")
    elif len(rare):
        names = listing([task.labels[number] for number in rare])
        log.warning(f"Too rare to split, so trained on but not validated: {names}")
    return part(rows, ~held), part(rows, held)


def _usual_share(rows: int) -> float:
    """A tenth; but up to a fifth to reach 500 texts, and no more than 10,000."""
    return min(max(0.1, 500 / rows), 0.2, 10_000 / rows)


class _Run:
    """One training, with the best model that it has reached."""

    def __init__(self, trainer: Trainer, job: Job, progress: Callable[[Update], None]) -> None:
        self.model: Model | None = None
        self._trainer, self._progress = trainer, progress
        self._job = replace(job, report=self._report)
        self._task = job.task
        self._curve: list[dict[str, Any]] = []
        self._scores: dict[str, float] | None = None

    def fit(self) -> None:
        try:
            scorer = self._trainer.fit(self._job)
        except Interrupted as stop:
            self._validate(stop.scorer)
            raise
        self._validate(scorer)

    def refit(self, rows: Labelled) -> None:
        """Keeps the first fit's calibration and scores. If interrupted, that fit's model stands."""
        job = replace(
            self._job,
            train=rows,
            validation=Labelled([], rows.targets[:0]),
            report=lambda progress: self._progress(Update(True, progress.done, None)),
        )
        self._keep(self._trainer.fit(job), rows)

    def _report(self, progress: Progress) -> None:
        point: dict[str, Any] | None = None
        if progress.validation_logits is not None and self._job.validation.texts:
            loss = None if progress.loss is None else float(progress.loss)
            point = {"done": float(progress.done), "loss": loss}
            point |= checkpoint_scores(self._job, progress.validation_logits)
            if progress.trial is not None:
                point["trial"] = dict(progress.trial)
            self._curve.append(point)
        self._progress(Update(False, progress.done, point))

    def _validate(self, scorer: Scorer) -> None:
        texts, targets = self._job.validation
        if texts:
            logits = logits_of(scorer, texts, self._task)
            self._task = fitted_task(self._job, logits)
            final, task = self._with_added_labels(scorer)
            self._scores = scores_of(
                task, logits if final is scorer else logits_of(final, texts, task), targets
            )
        self._keep(scorer, self._job.train)

    def _with_added_labels(self, scorer: Scorer) -> tuple[Scorer, Task]:
        if isinstance(self._trainer, AddsLabels):
            return self._trainer.with_added_labels(scorer, self._task)
        return scorer, self._task

    def _keep(self, scorer: Scorer, rows: Labelled) -> None:
        counts = label_counts(rows.targets, len(self._task.labels))
        about = {
            "texts": len(rows.texts),
            "label_counts": dict(zip(self._task.labels, counts.tolist(), strict=True)),
            "seed": self._job.seed,
            "settings": recorded(self._trainer),
            "validation": self._scores and {"texts": len(self._job.validation.texts), **self._scores},
            "curve": self._curve,
            "refitted": rows is not self._job.train,
            "interrupted": False,
        }
        scorer, task = self._with_added_labels(scorer)
        self.model = Model(scorer, [task], about)
