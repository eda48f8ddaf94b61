"""One training: fitting, judging on held-out texts, and fitting again on all the rows."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from moodring.model.model import Model
from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.training.calibration import blend_weights
from moodring.training.checkpoints import checkpoint_scores, fitted_task, logits_of
from moodring.training.divergence import holds_up, require_sound
from moodring.training.estimate import estimate
from moodring.training.settings import recorded
from moodring.training.split import Division, label_counts
from moodring.training.trainer import AddsLabels, Blends, Interrupted, Job, Labelled, Progress, Trainer

log = logging.getLogger(__name__)


class Update(NamedTuple):
    """How training is going."""

    refitting: bool  # whether this is the last fit, on all the rows
    done: float  # of that fit, or of all those before it, from 0 to 1
    scores: dict[str, Any] | None  # at a checkpoint, its point on the learning curve
    asking: bool = False  # whether this is the wait for a teacher's answers, before a student is fitted


class Run:
    """`model` is the best that it has reached. Until the refit, that is the first division's."""

    def __init__(
        self,
        trainer: Trainer,
        task: Task,
        divisions: list[Division],
        seed: int,
        calibrate: bool,
        progress: Callable[[Update], None],
    ) -> None:
        self.model: Model | None = None
        self._trainer, self._divisions, self._progress = trainer, divisions, progress
        self._job = Job(task, *divisions[0], seed, self._report, calibrate)
        self._task = task
        self._curve: list[dict[str, Any]] = []
        self._scores: dict[str, Any] | None = None
        self._members: list[np.ndarray] = []  # for each division so far, `[members, held-out texts, labels]`
        self._weights: np.ndarray | None = None

    def fit(self) -> None:
        try:
            scorer = self._trainer.fit(self._job)
        except Interrupted as stop:
            self._validate(stop.scorer, stop.scorer)
            raise
        if hasattr(self._trainer, "learning_rate"):
            require_sound(scorer, self._job.train.texts, self._task)
        self._validate(scorer, scorer)
        self._cross_validate(scorer)

    def refit(self, rows: Labelled) -> None:
        """Keeps the calibration and scores. If interrupted or worse, the first fit's model stands."""
        scorer = self._blended(self._fit_on(rows, lambda done: Update(True, done, None)))
        held = _joined([division.validation for division in self._divisions])
        if self._scores is None or holds_up(*self._with_added_labels(scorer), held, self._scores["f1"]):
            self._keep(scorer, rows)
        else:
            log.warning("Training again on all the rows went worse, so the first fit is kept")

    def _cross_validate(self, first: Scorer) -> None:
        count = len(self._divisions)

        def update(number: int, done: float) -> Update:
            return Update(False, (number + done) / count, None)

        for number, (train, validation) in enumerate(self._divisions[1:], 1):
            scorer = self._fit_on(train, partial(update, number), validation.texts)
            if number < count - 1:
                self._members.append(self._member_logits(scorer, validation.texts))
            else:
                self._validate(scorer, first)

    def _fit_on(
        self, rows: Labelled, update: Callable[[float], Update], only_for: list[str] | None = None
    ) -> Scorer:
        def report(progress: Progress) -> None:
            self._progress(update(progress.done))

        none = Labelled([], rows.targets[:0])
        job = replace(self._job, train=rows, validation=none, report=report, only_for=only_for)
        return self._trainer.fit(job)

    def _report(self, progress: Progress) -> None:
        point: dict[str, Any] | None = None
        if progress.validation_logits is not None and self._job.validation.texts:
            loss = None if progress.loss is None else float(progress.loss)
            point = {"done": float(progress.done), "loss": loss}
            point |= checkpoint_scores(self._job, progress.validation_logits)
            if progress.trial is not None:
                point["trial"] = dict(progress.trial)
            self._curve.append(point)
        self._progress(Update(False, progress.done / len(self._divisions), point))

    def _validate(self, newest: Scorer, kept: Scorer) -> None:
        """Add the next division's held-out texts to those that blend, calibrate and score."""
        if texts := self._divisions[len(self._members)].validation.texts:
            self._members.append(self._member_logits(newest, texts))
            members = np.concatenate(self._members, axis=1)
            held = _joined([division.validation for division in self._divisions[: len(self._members)]])
            logits = members[0]
            if len(members) > 1:
                self._weights = blend_weights(self._task, members, held.targets)
                logits = np.tensordot(self._weights, members, 1)
            self._task = fitted_task(replace(self._job, validation=held), logits)
            final, task = self._with_added_labels(kept)
            logits = logits if final is kept else logits_of(final, held.texts, task)
            self._scores = estimate(task, logits, held.targets) | {"folds": len(self._members)}
        self._keep(self._blended(kept), self._job.train)

    def _member_logits(self, scorer: Scorer, texts: list[str]) -> np.ndarray:
        if isinstance(self._trainer, Blends):
            return self._trainer.member_logits(scorer, texts)
        return logits_of(scorer, texts, self._task)[None]

    def _blended(self, scorer: Scorer) -> Scorer:
        if isinstance(self._trainer, Blends) and self._weights is not None:
            return self._trainer.blended(scorer, self._weights)
        return scorer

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
            "validation": self._scores,
            "curve": self._curve,
            "refitted": rows is not self._job.train,
            "interrupted": False,
        }
        scorer, task = self._with_added_labels(scorer)
        self.model = Model(scorer, [task], about)


def _joined(parts: list[Labelled]) -> Labelled:
    return Labelled(
        [text for part in parts for text in part.texts], np.concatenate([p.targets for p in parts])
    )
