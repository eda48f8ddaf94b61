"""A student beside its teacher: in its probabilities, its answers and its speed."""

import time
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from moodring.metrics.scores import intervals, overall
from moodring.model.model import Model
from moodring.model.task import Task
from moodring.training.checkpoints import outcomes_of
from moodring.training.distillation.student import probabilities
from moodring.training.distillation.teachers import Teacher
from moodring.training.speed import Clock, per_second

_SCALES = (0.2, 20)
_TEXTS_TIMED = 10_000


def scaled(task: Task, ours: np.ndarray, theirs: np.ndarray) -> Task:
    """With the scale that brings the student's probabilities closest to the teacher's."""
    wanted = probabilities(task, theirs.astype(float))

    def loss(scale: float) -> float:
        logits = ours.astype(float) * scale
        if task.multi_label:
            return float((np.logaddexp(0, logits) - wanted * logits).sum())
        return float(-(wanted * log_softmax(logits, axis=1)).sum())

    return replace(task, scales=(minimize_scalar(loss, bounds=_SCALES).x,) * len(task.labels))


def agreement(task: Task, logits: np.ndarray, choices: np.ndarray) -> dict[str, Any]:
    """`choices` are the teacher's. Where several labels may hold, to agree is to have them all the same."""
    outcomes = outcomes_of(task, logits, choices)
    scores = overall(outcomes)
    return {
        "texts": len(choices),
        "share": float(scores["accuracy"]),
        "interval": list(intervals(outcomes)["accuracy"]),
        "f1": float(scores["f1"]),
        "commonest": float(np.unique(choices, axis=0, return_counts=True)[1].max() / len(choices)),
    }


def speeds(
    student: Model, teacher: Teacher, texts: list[str], clock: Clock = time.perf_counter
) -> dict[str, float]:
    """Texts of the mean length come first: the few that a slow teacher gets are typical, and batch well."""
    mean = np.mean(list(map(len, texts)))
    timed = sorted(texts, key=lambda text: abs(len(text) - mean))[:_TEXTS_TIMED]
    ours = per_second(lambda some: student.predict(some, threads=1), timed, clock)
    theirs = per_second(lambda some: teacher.logits(some, threads=1), timed, clock)
    return {"student": ours, "teacher": theirs, "speed_up": ours / theirs}
