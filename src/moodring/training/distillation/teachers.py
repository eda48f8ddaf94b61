"""What a student can learn from: a moodring model, or a Hugging Face classifier."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np
from scipy.special import logit

from moodring.errors import MoodringError, needs_extra
from moodring.model.model import Model, load
from moodring.model.task import Task
from moodring.training.distillation.cache import fingerprint

Source = str | os.PathLike[str] | Model
BUILT_IN = "built-in"
_UNNAMED = "label"
_LEAST_SCORE = 1e-6


class Teacher(Protocol):
    task: Task  # the student's: the teacher's labels, and its rule for deciding
    identity: str  # changes with anything that may change an answer

    def logits(self, texts: list[str], threads: int | None = None) -> np.ndarray:
        """`[texts, labels]`, whose softmax, or sigmoid if several may hold, is its probabilities."""


@runtime_checkable
class HasVectors(Protocol):
    def vectors(self, words: list[str]) -> np.ndarray:
        """float32 `[words, dimensions]`, from the teacher's embeddings. An empty word gets zeros."""


def open_teacher(source: Source, task: str | None) -> Teacher:
    if isinstance(source, Model):
        return ModelTeacher(source, task)
    path = Path(source)
    if path.is_file() or (path.suffix == ".moodring" and not path.exists()):
        return ModelTeacher(load(path), task)
    if source == BUILT_IN and not path.exists():
        return ModelTeacher(load(), task)
    with needs_extra("transformer"):
        from moodring.families.transformer.teacher import TransformerTeacher

    return TransformerTeacher(os.fspath(source), _UNNAMED if task is None else task)


class ModelTeacher:
    def __init__(self, model: Model, task: str | None) -> None:
        several = len(model.tasks) > 1
        if several and task is None:
            raise MoodringError(
                f"the teacher has several tasks: choose from {', '.join(model.tasks)} with --task"
            )
        self._model, self._asked = model, model.task(task if several else next(iter(model.tasks)))
        name = _UNNAMED if task is None else task
        self.task = Task(name, self._asked.labels, self._asked.kind, decisions=self._asked.decisions)
        settings, tensors = model.scorer.export()
        tasks = [asdict(each) for each in model.tasks.values()]
        self.identity = fingerprint([model.family, settings, tasks, self._asked.name], tensors)

    def logits(self, texts: list[str], threads: int | None = None) -> np.ndarray:
        table = self._model.predict(
            texts, self._asked.name, scores=True, check_language=False, threads=threads
        )
        scores = np.column_stack([table[self._asked.score_column(label)] for label in self._asked.labels])
        scores[table["status"].to_numpy() != "ok"] = 1 / 2  # a fragment with nothing to read
        scores = scores.astype(float).clip(_LEAST_SCORE, 1 - _LEAST_SCORE)
        return (logit(scores) if self.task.multi_label else np.log(scores)).astype(np.float32)
