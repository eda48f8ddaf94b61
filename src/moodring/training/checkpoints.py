"""Scoring checkpoints on the validation part, and keeping the best."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from moodring.errors import MoodringError
from moodring.metrics.scores import Outcomes, overall
from moodring.model.inputs import chunks
from moodring.model.plan import Plan
from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.training.calibration import calibrate
from moodring.training.trainer import Interrupted, Job, Progress

_CHECKPOINTS = 4


def logits_of(scorer: Scorer, texts: list[str], task: Task) -> np.ndarray:
    count = len(task.labels)
    return np.concatenate([scorer.logits(chunk.texts, count)[:, :count] for chunk in chunks(texts)])


def fitted_task(job: Job, logits: np.ndarray) -> Task:
    """The job's task as a model with these validation logits would have it."""
    return calibrate(job.task, logits, job.validation.targets) if job.calibrate else job.task


def decisions_of(task: Task, logits: np.ndarray) -> np.ndarray:
    """What a model would answer, in the form of a job's targets."""
    plan = Plan({task.name: task}, [task.name])
    made = plan.decide(logits)
    return task.holding(made.scores[:, plan.columns[0]]) if task.multi_label else made.choices[0]


def outcomes_of(task: Task, logits: np.ndarray, targets: np.ndarray) -> Outcomes:
    if task.multi_label:
        return Outcomes.of_sets(targets > 0, decisions_of(task, logits))
    return Outcomes.of_choices(targets, decisions_of(task, logits), len(task.labels))


def scores_of(task: Task, logits: np.ndarray, targets: np.ndarray) -> dict[str, float]:
    scores = overall(outcomes_of(task, logits, targets))
    return {name: float(scores[name]) for name in ("accuracy", "precision", "recall", "f1")}


def checkpoint_scores(job: Job, logits: np.ndarray) -> dict[str, float]:
    return scores_of(fitted_task(job, logits), logits, job.validation.targets)


def diverged(sign: str) -> MoodringError:
    return MoodringError(f"training failed, as {sign}: try a lower learning_rate, or more texts")


def at_checkpoints(job: Job, steps: Iterable[tuple[float, float]]) -> Iterator[Progress]:
    """Yield a few evenly spaced steps, and report the rest. Each is the share that is done, and a loss."""
    count, passed = _CHECKPOINTS if job.validation.texts else 1, 0
    for done, loss in steps:
        if not math.isfinite(loss):
            raise diverged("its loss grew without bound")
        if int(done * count) > passed:
            passed = int(done * count)
            yield Progress(done, loss)
        else:
            job.report(Progress(done))


def keep_last(job: Job, checkpoints: Iterable[tuple[Progress, Scorer]]) -> Scorer:
    """For a rate that falls to zero. Training that is interrupted still ends in the best so far."""
    last: list[Scorer] = []

    def noted() -> Iterator[tuple[Progress, Scorer]]:
        for progress, scorer in checkpoints:
            last[:] = [scorer]
            yield progress, scorer

    keep_best(job, noted())
    return last[0]


def keep_best(
    job: Job, checkpoints: Iterable[tuple[Progress, Scorer]], patience: int | None = None
) -> Scorer:
    """The last with the best validation F1. Stops after `patience` in a row without a better one."""
    best, best_f1, waited = None, -1.0, 0
    try:
        for progress, scorer in checkpoints:
            if job.validation.texts:
                logits = logits_of(scorer, job.validation.texts, job.task)
                f1 = checkpoint_scores(job, logits)["f1"]
                waited = 0 if f1 > best_f1 else waited + 1
                if f1 >= best_f1:
                    best, best_f1 = scorer, f1
                progress = progress._replace(validation_logits=logits)
            else:
                best = scorer
            job.report(progress)
            if waited == patience:
                break
    except KeyboardInterrupt:
        if best is None:
            raise
        raise Interrupted(best) from None
    assert best is not None
    return best
