"""Scoring checkpoints on the validation part, and keeping the best."""

from collections.abc import Iterable

import numpy as np

from moodring.metrics.scores import Outcomes, overall
from moodring.model.inputs import chunks
from moodring.model.plan import Plan
from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.training.calibration import calibrate
from moodring.training.trainer import Interrupted, Job, Progress


def logits_of(scorer: Scorer, texts: list[str], task: Task) -> np.ndarray:
    count = len(task.labels)
    return np.concatenate([scorer.logits(chunk.texts, count)[:, :count] for chunk in chunks(texts)])


def fitted_task(job: Job, logits: np.ndarray) -> Task:
    """The job's task as a model with these validation logits would have it."""
    return calibrate(job.task, logits, job.validation.targets) if job.calibrate else job.task


def scores_of(task: Task, logits: np.ndarray, targets: np.ndarray) -> dict[str, float]:
    plan = Plan({task.name: task}, [task.name])
    made = plan.decide(logits)
    if task.multi_label:
        outcomes = Outcomes.of_sets(targets > 0, task.holding(made.scores[:, plan.columns[0]]))
    else:
        outcomes = Outcomes.of_choices(targets, made.choices[0], len(task.labels))
    scores = overall(outcomes)
    return {name: float(scores[name]) for name in ("accuracy", "precision", "recall", "f1")}


def checkpoint_scores(job: Job, logits: np.ndarray) -> dict[str, float]:
    return scores_of(fitted_task(job, logits), logits, job.validation.targets)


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
