"""Training several families on the same rows, and measuring each on the same held-out ones."""

import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

from moodring.errors import MoodringError
from moodring.families.words import forget_runs
from moodring.model.evaluation import Evaluation, evaluate
from moodring.model.model import Model
from moodring.training.examples import read_examples
from moodring.training.speed import per_second
from moodring.training.split import held_out, part
from moodring.training.train import Update, checked_seed, train_with
from moodring.training.trainer import Labelled, Trainer

_SHARE, _MOST_HELD_OUT = 0.2, 20_000
_TEXTS_TIMED = 10_000


@dataclass(frozen=True)
class Result:
    family: str
    trained_on: int
    training_seconds: float
    messages_per_second: float  # on one thread
    size_bytes: int
    curve: list[dict[str, Any]]
    evaluation: Evaluation


class Comparison:
    """A fifth of the rows takes no part in any family's training, calibration or choice of checkpoint."""

    def __init__(self, texts: Iterable[str | None], labels: Iterable[Any], seed: int = 0) -> None:
        self._seed = checked_seed(seed)
        self._task, rows = read_examples(texts, labels, "label")
        held = held_out(rows, min(_SHARE, _MOST_HELD_OUT / len(rows.texts)), seed)
        if not held.any():
            raise MoodringError("there are too few different texts to hold any out: add more of each label")
        self._train, self._test = self._named(part(rows, ~held)), self._named(part(rows, held))
        self._timed = rows.texts[:_TEXTS_TIMED]

    def measure(self, trainer: Trainer, progress: Callable[[Update], None] | None = None) -> Result:
        forget_runs()
        start = time.perf_counter()
        model = train_with(trainer, *self._train, seed=self._seed, progress=progress)
        return Result(
            family=model.family,
            trained_on=len(self._train[0]),
            training_seconds=time.perf_counter() - start,
            messages_per_second=messages_per_second(model, self._timed),
            size_bytes=size_bytes(model),
            curve=model.about["curve"],
            evaluation=evaluate(model, *self._test),
        )

    def _named(self, rows: Labelled) -> tuple[list[str], list[Any]]:
        names = self._task.labels
        if self._task.multi_label:
            return rows.texts, [list(compress(names, target)) for target in rows.targets]
        return rows.texts, [names[target] for target in rows.targets]


def messages_per_second(model: Model, texts: list[str]) -> float:
    """On one thread, at best, with none of the texts seen before."""

    def predict(some: list[str]) -> None:
        forget_runs()
        model.predict(some, threads=1)

    return per_second(predict, texts)


def size_bytes(model: Model) -> int:
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder) / "model")
        return path.stat().st_size
