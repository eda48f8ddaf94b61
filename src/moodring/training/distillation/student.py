"""Training a fast network on a teacher's probabilities."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit, softmax

from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Lesson, Schedule, run
from moodring.families.fast.quantise import quantise
from moodring.families.fast.scorer import FastScorer
from moodring.families.fast.start import from_built_in, from_nothing
from moodring.families.fast.trainer import usual_rows
from moodring.model.task import Task
from moodring.text.pieces import RESERVED
from moodring.training.distillation.borrowing import borrow
from moodring.training.distillation.teachers import HasVectors, Teacher
from moodring.training.goals import Goal
from moodring.training.tokens import encode, stack
from moodring.training.trainer import Count, Job, Positive, Progress, Share, Whole

_USUAL_MARGIN = 1.5  # in logits, between the teacher's answer and its next best, once softened
_LEAST_STEPS = 150
_FULL_RATE, _FULL_RATE_ROWS = 1e-2, 128
_WEIGHT_DECAY = 0.3


class Answered(NamedTuple):
    texts: list[str]
    logits: np.ndarray  # the teacher's


@dataclass(frozen=True)
class Student:
    fragments: Whole = 2  # of each text, which the teacher is asked about too
    temperature: Positive | None = None  # by default, higher for a teacher that is surer
    pretrained: bool = True
    epochs: Positive | None = None  # by default, fewer as the texts grow
    batch_size: Count | None = None  # whole texts; by default, larger as they grow
    learning_rate: Positive | None = None  # by default, higher for a larger batch
    embedding_rate: Positive = 5e-3
    dropout: Share = 0.25
    token_dropout: Share = 0.1
    words: Count = 30_000

    def fit(self, job: Job, teacher: Teacher, whole: Answered, fragments: Answered) -> FastScorer:
        """`job.train` has the whole texts, with the teacher's choices. The scorer's logits need scaling."""
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(job.seed)
            vocabulary, tokens, network = (from_built_in if self.pretrained else from_nothing)(
                job, self.words
            )
            network.worst_window[:] = job.task.kind == "graded"  # as abuse is, in a long text
            parts = [(tokens, whole.logits), (encode(vocabulary, fragments.texts), fragments.logits)]
            if isinstance(teacher, HasVectors):
                vectors = teacher.vectors([""] * RESERVED + [entry.strip() for entry in vocabulary.entries])
                logits = _centred(job.task, np.vstack([whole.logits, fragments.logits]))
                borrow(network, vectors, stack([own for own, _ in parts]), logits)
            rows, schedule = self._pace(len(whole.texts), len(tokens.ids))
            temperature = self.temperature or _temperature(job.task, whole.logits)
            lessons = [
                Lesson(
                    own,
                    [_goal(job.task, logits / temperature)],
                    math.ceil(rows * len(logits) / len(whole.texts)),
                )
                for own, logits in parts
                if len(logits)
            ]
            for step, _ in enumerate(run(network, lessons, schedule, Windowing(), job.seed), 1):
                job.report(Progress(step / schedule.steps))
        return FastScorer(vocabulary, quantise(network), Windowing())

    def _pace(self, texts: int, tokens: int) -> tuple[int, Schedule]:
        rows = min(self.batch_size or usual_rows(texts, tokens), texts)
        epochs = self.epochs or max(float(np.clip(600 / math.sqrt(texts), 2, 8)), _LEAST_STEPS * rows / texts)
        rate = self.learning_rate or _FULL_RATE * min(rows / _FULL_RATE_ROWS, 1)
        return rows, Schedule(
            math.ceil(epochs * texts / rows),
            rate=rate,
            embedding_rate=self.embedding_rate,
            weight_decay=_WEIGHT_DECAY,
            dropout=self.dropout,
            token_dropout=self.token_dropout,
        )


def probabilities(task: Task, logits: np.ndarray) -> np.ndarray:
    return expit(logits) if task.multi_label else softmax(logits, axis=1)


def _goal(task: Task, logits: np.ndarray) -> Goal:
    return Goal(probabilities(task, logits), range(len(task.labels)), task.multi_label)


def _centred(task: Task, logits: np.ndarray) -> np.ndarray:
    """Without what a softmax ignores."""
    return logits if task.multi_label else logits - logits.mean(axis=1, keepdims=True)


def _temperature(task: Task, logits: np.ndarray) -> float:
    """A teacher that is always sure shows how sure only when it is softened."""
    margins = np.abs(logits).min(axis=1) if task.multi_label else np.diff(np.sort(logits)[:, -2:])
    return max(float(np.median(margins)) / _USUAL_MARGIN, 1)
