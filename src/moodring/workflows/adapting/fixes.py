"""A user's corrections: their texts, and the logits that would give those their labels."""

import logging
from collections.abc import Iterable
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np

from moodring.engine.statuses import OK
from moodring.errors import MoodringError
from moodring.files.wording import counted, listing
from moodring.model.evaluation import task_for
from moodring.model.labels import fold
from moodring.model.model import Model
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.training.examples import readable_rows
from moodring.training.tokens import encode
from moodring.workflows.adapting.layers import fast_part

MOST_FIXES = 20_000
_NEAREST = 1e-6  # that a threshold is taken to be to 1
log = logging.getLogger(__name__)


class Fixes(NamedTuple):
    task: Task
    texts: list[str]
    named: np.ndarray  # bool [texts, labels]
    several: bool  # whether they came as lists of labels

    def bounds(self, logits: np.ndarray, margin: float) -> tuple[np.ndarray, np.ndarray]:
        """The least and the most that may be added to the task's logits, for answers right by a margin."""
        scales = np.array(self.task.scales)
        values = logits * scales + self.task.biases
        low, high = self._limits(values) if self.task.multi_label else self._midpoints(values)
        return (low + margin - values) / scales, (high - margin - values) / scales

    def _midpoints(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The right label must be above, and all others below, the point between it and its best rival."""
        ranks = values + self.task.decisions
        middle = (ranks[self.named] + np.where(self.named, -np.inf, ranks).max(axis=1)) / 2
        limits = middle[:, None] - self.task.decisions
        return np.where(self.named, limits, -np.inf), np.where(self.named, np.inf, limits)

    def _limits(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A named label must hold. Another must not if it would be the answer, or if other lists name it."""
        chances, graded = np.minimum(self.task.decisions, 1 - _NEAREST), self.task.kind == "graded"
        limits = np.log(chances / (1 - chances))
        ranks = np.broadcast_to(np.arange(len(limits)), values.shape) if graded else values
        denied = ranks > np.where(self.named, ranks, -np.inf).max(axis=1, keepdims=True)
        ceilings = np.broadcast_to(limits, values.shape)
        if graded:  # the first label has the highest of all their scores
            ceilings = np.where(self.named.any(axis=1, keepdims=True), limits, np.minimum(limits, limits[0]))
        if self.several:
            denied |= ~self.named & self.named.any(axis=0) & (np.arange(len(limits)) >= graded)
        return np.where(self.named, limits, -np.inf), np.where(denied, ceilings, np.inf)


def read_fixes(model: Model, texts: Iterable[Any], labels: Iterable[Any], name: str | None) -> Fixes:
    fast = fast_part(model)
    kept, rows, several = readable_rows(texts, labels)
    if len(kept) > MOST_FIXES:
        raise MoodringError(
            f"there are {len(kept):,} corrections, and the limit is {MOST_FIXES:,}: with so many, use train"
        )
    task = task_for(model, name, {label for row in rows for label in row})
    own = list(map(fold, task.labels))
    named = np.array([[label in folded for label in own] for folded in (set(map(fold, row)) for row in rows)])
    if not task.multi_label and (named.sum(axis=1) != 1).any():
        raise MoodringError(
            f"the task {task.name} gives each text exactly one label, but these labels do not"
        )
    answered = fast.read(Texts.from_strings(kept), 1, True)[0] == OK
    if not answered.any():
        raise MoodringError("the model declines all of these texts as not English, so none can be corrected")
    if not answered.all():
        log.warning(
            f"Left out {counted(int((~answered).sum()), 'text')} that the model declines as not English"
        )
    kept, named = list(compress(kept, answered)), named[answered]
    last = _last_copies(model, kept, named)
    return Fixes(task, [kept[row] for row in last], named[last], several)


def _last_copies(model: Model, texts: list[str], named: np.ndarray) -> list[int]:
    """Of texts that the model reads alike, the last has the say."""
    ids, bounds = encode(fast_part(model).vocabulary, texts)
    readings = [ids[start:end].tobytes() for start, end in pairwise(bounds)]
    last = {reading: row for row, reading in enumerate(readings)}
    overruled = [texts[row] for row, each in enumerate(readings) if (named[row] != named[last[each]]).any()]
    if overruled:
        log.warning(f"Kept the last of the different labels for {listing(list(dict.fromkeys(overruled)))}")
    return sorted(last.values())
