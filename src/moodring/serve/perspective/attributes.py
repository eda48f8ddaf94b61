"""Perspective's attributes, from a model's scores."""

from collections.abc import Sequence
from typing import NamedTuple

from moodring.model.model import Model
from moodring.serve.perspective.scale import Scale

_PLAIN = {
    "TOXICITY": ("abuse", "offensive"),
    "SEVERE_TOXICITY": ("harm", "severe"),
    "IDENTITY_ATTACK": ("abuse", "hate"),
    "INSULT": ("harm", "insult"),
    "PROFANITY": ("harm", "profanity"),
    "THREAT": ("harm", "threat"),
    "SEXUALLY_EXPLICIT": ("harm", "sexual"),
}
SOURCES = _PLAIN | {f"{name}_EXPERIMENTAL": source for name, source in _PLAIN.items()}  # task and label


class Scored(NamedTuple):
    status: str
    values: Sequence[float]  # one for each attribute, if the status is `ok`


class Attributes:
    def __init__(self, model: Model) -> None:
        self._model, self._scale = model, Scale.fitted()
        self.offered = {
            name
            for name, (task, label) in SOURCES.items()
            if task in model.tasks and label in model.tasks[task].labels
        }

    def score(self, texts: list[str], names: tuple[str, ...], check_language: bool) -> list[Scored]:
        """With no `names`, it gives the statuses alone."""
        sources = [SOURCES[name] for name in names]
        tasks = sorted({task for task, _ in sources}) or None
        if len(texts) == 1:  # a table would take three times as long
            prediction = self._model.predict_one(texts[0], tasks, check_language)
            scores = {task: prediction[task].scores for task in tasks or ()}
            statuses, columns = [prediction.status], [[scores[task].get(label)] for task, label in sources]
        else:
            table = self._model.predict(texts, tasks, True, check_language, threads=1)
            wanted = [self._model.tasks[task].score_column(label) for task, label in sources]
            statuses, *columns = (table[name].to_pylist() for name in ("status", *wanted))
        for at, source in enumerate(sources):
            if source == SOURCES["TOXICITY"]:
                columns[at] = [score and self._scale(score) for score in columns[at]]
        return [Scored(status, values) for status, *values in zip(statuses, *columns, strict=True)]
