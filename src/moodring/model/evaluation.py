"""Scoring a model against labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.engine.statuses import STATUSES, UNSUPPORTED_LANGUAGE
from moodring.errors import MoodringError
from moodring.metrics.scores import Outcomes, calibration_error, intervals, overall, per_label, top_k_accuracy
from moodring.model.labels import as_list, fold, read_labels
from moodring.model.model import Model
from moodring.model.task import NONE, Task


@dataclass(frozen=True)
class LabelScores:
    precision: float
    recall: float
    f1: float
    f_beta: float
    support: int


@dataclass(frozen=True)
class Evaluation:
    """Scores run from 0 to 1. Precision, recall and F-scores are means over the labels that occur."""

    task: str
    texts: int
    unanswered: int  # missing and empty texts, which are scored as having no label
    unsupported_language: int  # texts that `predict` declines, which are scored on the answer it withholds
    accuracy: float
    error: float
    precision: float
    recall: float
    f1: float
    f_beta: float
    beta: float
    jaccard: float
    intervals: dict[str, tuple[float, float]]  # 95%, by bootstrap
    labels: list[str]
    per_label: dict[str, LabelScores]
    confusion: list[list[int]]  # [true][predicted], in the order of `labels`
    top_k: dict[int, float]  # empty unless one label holds
    calibration_error: float | None  # None unless one label holds

    def _repr_html_(self) -> str:
        """For notebooks: the headline scores, and a table of each label's."""
        low, high = self.intervals["f1"]
        rows = "".join(
            f"<tr><th>{escape(label)}</th><td>{own.precision:.1%}</td><td>{own.recall:.1%}</td>"
            f"<td>{own.f1:.1%}</td><td>{own.support:,}</td></tr>"
            for label, own in self.per_label.items()
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'  # or two dollar signs would be set as a formula
            f"<p>{escape(self.task)}, on {self.texts:,} texts: macro-F1 <b>{self.f1:.1%}</b> "
            f"(95% interval {low:.1%} to {high:.1%}), accuracy {self.accuracy:.1%}</p>"
            "<table><thead><tr><th>Label</th><th>Precision</th><th>Recall</th><th>F1</th><th>Texts</th></tr>"
            f"</thead><tbody>{rows}</tbody></table></div>"
        )


def evaluate(
    model: Model,
    texts: Iterable[str | None],
    labels: Iterable[Any],
    task: str | None = None,
    beta: float = 1.0,
) -> Evaluation:
    """`labels` has a label or a list of labels for each text. Without `task`, the labels tell which is meant.

    A multi-label task is judged only on the labels that occur. If each text has one, the model's answer is
    its best of those, and may be `none` only if that occurs too.
    """
    if not beta > 0:
        raise MoodringError(f"beta must be above 0, not {beta}")
    texts = as_list(texts, "texts")
    rows, several = read_labels(labels, len(texts))
    distinct = {row: number for number, row in enumerate(set(rows))}
    asked = task_for(model, task, {label for row in distinct for label in row})
    names, gold = _gold(asked, list(distinct), several)
    gold = gold.take(np.fromiter(map(distinct.get, rows), np.intp, len(rows)), axis=0)
    scores, choices, declined = _scored(model, asked, texts)
    answered = ~np.isnan(scores[:, 0])
    top_k, miscalibration = {}, None
    if not asked.multi_label:
        predicted = choices[:, None] == np.arange(len(names))
        top_k = {k: top_k_accuracy(scores, gold.argmax(axis=1), k) for k in (1, 3, 5) if k < len(names)}
        miscalibration = calibration_error(scores[predicted], gold[predicted])
    else:
        predicted = _predicted_among(asked, scores, names, several) & answered[:, None]
    outcomes = Outcomes.of_sets(gold, predicted)
    totals = {name: float(value) for name, value in overall(outcomes, beta).items()}
    each = per_label(outcomes, beta)
    supports = each.pop("support")
    return Evaluation(
        task=asked.name,
        texts=len(texts),
        unanswered=int((~answered).sum()),
        unsupported_language=declined,
        error=1 - totals["accuracy"],
        beta=beta,
        intervals=intervals(outcomes, beta),
        labels=names,
        per_label={
            label: LabelScores(support=int(supports[at]), **{name: float(each[name][at]) for name in each})
            for at, label in enumerate(names)
        },
        confusion=((outcomes.gold.T * outcomes.counts) @ outcomes.predicted).tolist(),
        top_k=top_k,
        calibration_error=miscalibration,
        **totals,
    )


def _scored(model: Model, task: Task, texts: list[Any]) -> tuple[np.ndarray, np.ndarray, int]:
    """Scores `[texts, labels]`, label numbers with -1 for no label, and how many texts `predict` declines."""

    def numbers(table: pa.Table) -> tuple[np.ndarray, np.ndarray]:
        scores = np.stack([table[task.score_column(label)].to_numpy() for label in task.labels]).T
        return scores, pc.index_in(table[task.name], pa.array(task.labels)).fill_null(-1).to_numpy().copy()

    table = model.predict(texts, task.name, scores=True)
    scores, choices = numbers(table)
    declined = np.flatnonzero(pc.equal(table["status"], STATUSES[UNSUPPORTED_LANGUAGE]))
    # As "no label", a declined text would pass for a right answer wherever none holds.
    withheld = model.predict([texts[row] for row in declined], task.name, scores=True, check_language=False)
    scores[declined], choices[declined] = numbers(withheld)
    return scores, choices, len(declined)


def _answers(task: Task) -> list[str]:
    return [*task.labels, NONE] if task.multi_label else list(task.labels)


def task_for(model: Model, name: str | None, labels: set[str]) -> Task:
    """The task of that name, or else the only one that has all these labels."""
    candidates = list(model.tasks.values()) if name is None else [model.task(name)]
    strangers = {
        task.name: sorted(label for label in labels if fold(label) not in set(map(fold, _answers(task))))
        for task in candidates
    }
    fitting = [task for task in candidates if not strangers[task.name]]
    if len(fitting) > 1:
        raise MoodringError(
            f"these labels fit {' and '.join(task.name for task in fitting)}: name the task (--task)"
        )
    if not fitting:
        nearest = min(candidates, key=lambda task: len(strangers[task.name]))
        raise MoodringError(
            f"the task {nearest.name} has no label {', '.join(map(repr, strangers[nearest.name][:5]))}: "
            f"its labels are {', '.join(_answers(nearest))}"
        )
    return fitting[0]


def _gold(task: Task, rows: list[tuple[str, ...]], several: bool) -> tuple[list[str], np.ndarray]:
    """The labels to judge on, and which of them each text has."""
    answers = _answers(task)
    numbers = {fold(label): number for number, label in enumerate(answers)}
    gold = np.zeros((len(rows), len(answers)), bool)
    for row, labels in enumerate(rows):
        gold[row, [numbers[fold(label)] for label in labels]] = True
    if not task.multi_label:
        if (gold.sum(axis=1) != 1).any():
            raise MoodringError(
                f"the task {task.name} gives each text exactly one label, but these labels do not"
            )
        return answers, gold
    judged = gold.sum(axis=0) > 0
    if not judged[:-1].any():  # nothing is true of any text, so every label would be a false alarm
        judged[:] = True
    judged[-1] = not several and (judged[-1] or judged.sum() == 1)
    return [label for label, kept in zip(answers, judged, strict=True) if kept], gold[:, judged]


def _predicted_among(task: Task, scores: np.ndarray, names: list[str], several: bool) -> np.ndarray:
    """A multi-label task's answers, had it only the labels in `names`."""
    columns = [task.labels.index(name) for name in names if name != NONE]
    holding, scores = task.holding(scores)[:, columns], scores[:, columns]
    if several:
        return holding
    rank = np.arange(len(columns)) if task.kind == "graded" else scores
    otherwise = len(columns) if NONE in names else scores.argmax(axis=1)
    plain = task.kind != "graded" and NONE not in names
    choices = np.where(
        holding.any(axis=1) & (not plain), np.where(holding, rank, -1).argmax(axis=1), otherwise
    )
    return choices[:, None] == np.arange(len(names))
