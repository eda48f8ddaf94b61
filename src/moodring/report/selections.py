"""The lists of messages that a report quotes, and what to show and highlight of each text."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.model.model import Model
from moodring.model.task import Task
from moodring.report.leaders import Leaders
from moodring.report.ledger import Ledger, grave_labels
from moodring.report.needs import PRESSING, sign_spans
from moodring.report.passages import PASSAGE, Passage, around, whole_words
from moodring.report.records import numbers

TO_REVIEW, TO_ANSWER, EXTREMES, EXAMPLES = 200, 100, 5, 3
_LABELS_WITH_EXAMPLES = 100
_HIGHLIGHTS, _LEAST_WEIGHT = 6, 0.3  # the weight is a share of the greatest


class Selection:
    """The distinct texts that score highest."""

    task: Task | None = None  # whose label is quoted; by default, the main one

    def __init__(self, size: int) -> None:
        self._leaders = Leaders(size, distinct=True)

    def rows(self) -> dict[int, float]:
        """With their scores, the highest first."""
        return self._leaders.best().get(0, {})

    def passage(self, text: str, model: Model) -> Passage:
        raise NotImplementedError

    def _offer(self, records: pa.RecordBatch, eligible: np.ndarray, scores: np.ndarray) -> None:
        places = np.flatnonzero(eligible)
        self._leaders.offer(records, places, np.zeros_like(places), scores[places])


class Neediest(Selection):
    def __init__(self) -> None:
        super().__init__(TO_ANSWER)

    def offer(self, records: pa.RecordBatch) -> None:
        scores = numbers(records, "need")
        self._offer(records, scores >= PRESSING, scores)

    def passage(self, text: str, model: Model) -> Passage:
        return around(text, sign_spans)


class Clearest(Selection):
    """The messages that have any of some labels most strongly."""

    task: Task

    def __init__(self, task: Task, labels: Sequence[str], size: int) -> None:
        super().__init__(size)
        self.task, self._labels = task, labels

    def offer(self, records: pa.RecordBatch, predictions: pa.Table) -> None:
        self._offer(records, self._answered(predictions), self._scores(predictions))

    def passage(self, text: str, model: Model) -> Passage:
        if len(text) > PASSAGE:
            starts = range(0, len(text) - PASSAGE // 2, PASSAGE // 2)
            parts = [whole_words(text, start, start + PASSAGE) for start in starts]
            scored = model.predict(parts, self.task.name, scores=self.task.multi_label, check_language=False)
            text = parts[np.argmax(np.nan_to_num(self._scores(scored)) + 2 * self._answered(scored))]
        why = model.explain(text, self.task.name, check_language=False)
        spans = [span for span in why.spans if span.text.strip(",.") and why.label in self._labels]
        weighty = [
            span for span in spans[:_HIGHLIGHTS] if span.weight > max(0, _LEAST_WEIGHT * spans[0].weight)
        ]
        return Passage(text, sorted((span.start, span.end) for span in weighty))

    def _answered(self, predictions: pa.Table) -> np.ndarray:
        return pc.is_in(predictions[self.task.name], pa.array(self._labels)).to_numpy()

    def _scores(self, predictions: pa.Table) -> np.ndarray:
        if self.task.has_polarity:
            return predictions["polarity"].to_numpy() * (1 if "positive" in self._labels else -1)
        names = map(self.task.score_column, self._labels) if self.task.multi_label else self.task.columns[1:]
        return np.max([predictions[name].to_numpy() for name in names], axis=0)


def for_review(ledger: Ledger) -> Clearest | None:
    return Clearest(ledger.abuse, grave_labels(ledger.abuse), TO_REVIEW) if ledger.abuse else None


def for_examples(ledger: Ledger) -> dict[str, Clearest]:
    """The two ends of sentiment or, for another model, each label of its task."""
    task = ledger.main
    if task is ledger.abuse or len(task.labels) > _LABELS_WITH_EXAMPLES:
        return {}
    labels, size = (("positive", "negative"), EXTREMES) if ledger.mood else (task.labels, EXAMPLES)
    return {label: Clearest(task, [label], size) for label in labels}
