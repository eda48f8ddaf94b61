"""Turning a user's texts and labels into a task and the rows to train on."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np

from moodring.errors import MoodringError
from moodring.files.wording import counted, listing
from moodring.model.inputs import chunks
from moodring.model.labels import as_list, fold, read_labels
from moodring.model.task import NONE, Task
from moodring.text.tokeniser import has_words
from moodring.training.trainer import Labelled

MOST_LABELS = 1000
_FEW_LABELS = 20  # up to this many may each have a single text, as in a first try

Rows = list[tuple[str, ...]]
log = logging.getLogger(__name__)


def read_examples(texts: Iterable[Any], labels: Iterable[Any], name: str) -> tuple[Task, Labelled]:
    kept, rows, several = readable_rows(texts, labels)
    task = Task(name, _label_names(rows, several), "multi" if several else "single")
    targets = _targets(task, rows)
    if (targets == targets[0]).all():
        raise MoodringError("every text has the same labels: training needs texts that differ in them")
    return task, Labelled(kept, targets)


def read_examples_of(task: Task, texts: Iterable[Any], labels: Iterable[Any]) -> Labelled:
    """More rows for a task whose labels are settled."""
    kept, rows, several = readable_rows(texts, labels)
    known = {*map(fold, task.labels), *([NONE] if task.multi_label else [])}
    strangers = sorted({label for row in set(rows) for label in row if fold(label) not in known})
    if strangers:
        raise MoodringError(f"no training text has the validation texts' label {listing(strangers)}")
    if several and not task.multi_label:
        raise MoodringError("the validation texts have lists of labels, but the training texts do not")
    return Labelled(kept, _targets(task, rows))


def readable_rows(texts: Iterable[Any], labels: Iterable[Any]) -> tuple[list[str], Rows, bool]:
    """Without the texts that a model gives no answer for."""
    if len(getattr(texts, "shape", (0,))) != 1 or len(getattr(labels, "shape", (0,))) != 1:
        raise TypeError(
            "texts and labels must each be one column: for several labels, give a list for each text"
        )
    texts = as_list(texts, "texts")
    rows, several = read_labels(labels, len(texts))
    if several and all(set(row) <= {"0", "1", "False", "True"} for row in rows) and _repeats_a_label(rows):
        raise MoodringError(
            "these labels look like rows of 0 and 1: give each text a list of its labels' names"
        )
    readable = np.concatenate([has_words(chunk.texts) for chunk in chunks(texts)])
    if not readable.any():
        raise MoodringError("every text is missing or blank")
    if not readable.all():
        log.warning(f"Left out {counted(int((~readable).sum()), 'row')} whose text is missing or blank")
    return list(compress(texts, readable)), list(compress(rows, readable)), several


def _repeats_a_label(rows: Rows) -> bool:
    return any(len(set(row)) < len(row) for row in rows)


def _label_names(rows: Rows, several: bool) -> tuple[str, ...]:
    """Each label in its commonest spelling."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for label, _ in Counter(label for row in rows for label in row).most_common():
        spellings[fold(label)].append(label)
    if several:
        spellings.pop(NONE, None)  # it is how a model says that no label holds
    names = tuple(spellings[key][0] for key in sorted(spellings, key=_natural_order))
    _check_count(names, len(rows), several)
    for variants in spellings.values():
        if len(variants) > 1:
            log.warning(f"Read the labels {listing(variants)} as one, {variants[0]!r}")
    return names


def _natural_order(label: str) -> tuple[int, str]:
    """2 comes before 10."""
    return len(label) if label.isdecimal() else 0, label


def _check_count(names: tuple[str, ...], texts: int, several: bool) -> None:
    if not names:
        raise MoodringError("no text has a label")
    if len(names) == 1 and not several:
        raise MoodringError(f"there is only one class, {names[0]!r}: training needs at least two labels")
    if len(names) > MOST_LABELS:
        raise MoodringError(
            f"there are {len(names):,} different labels, and the limit is {MOST_LABELS:,}: "
            "check that they are the right column"
        )
    if len(names) > max(_FEW_LABELS, texts / 2) and not several:
        raise MoodringError(
            f"{texts:,} texts have {len(names):,} different labels, too few of each to learn from: "
            "check that they are the right column"
        )


def _targets(task: Task, rows: Rows) -> np.ndarray:
    places = {fold(label): number for number, label in enumerate(task.labels)}
    numbers = {row: [places[key] for key in map(fold, row) if key in places] for row in set(rows)}
    if not task.multi_label:
        return np.array([numbers[row][0] for row in rows])
    targets = np.zeros((len(rows), len(task.labels)), np.float32)
    for target, row in zip(targets, rows, strict=True):
        target[numbers[row]] = 1
    return targets
