"""The messages that a report quotes, and the words to highlight in each."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.model.model import Model
from moodring.model.task import Task
from moodring.report.figures import Quote
from moodring.report.groups import shortened
from moodring.report.ledger import Ledger, grave_labels
from moodring.report.shortlist import Shortlist
from moodring.report.timeline import Clock

TO_REVIEW, EXTREMES, EXAMPLES = 200, 5, 3
_LABELS_WITH_EXAMPLES = 100
PASSAGE = 600  # characters
_HIGHLIGHTS, _LEAST_WEIGHT = 6, 0.3  # the weight is a share of the greatest


class Selection(NamedTuple):
    """The messages that have any of some labels most strongly."""

    task: Task
    labels: Sequence[str]
    shortlist: Shortlist

    def offer(self, messages: pa.RecordBatch, predictions: pa.Table) -> None:
        labelled = messages.append_column("label", predictions[self.task.name].combine_chunks())
        self.shortlist.offer(labelled, self._answered(predictions), self._scores(predictions))

    def quotes(self, model: Model, clock: Clock | None) -> list[Quote]:
        best = self.shortlist.best()
        if best is None:
            return []
        times = clock.spell(best["time"]) if clock else [None] * len(best)
        rows = best.drop_columns("time").append_column("time", pa.array(times, pa.string())).to_pylist()
        return [self._quote(list(same), model) for _, same in groupby(rows, itemgetter("text"))]

    def _answered(self, predictions: pa.Table) -> np.ndarray:
        return pc.is_in(predictions[self.task.name], pa.array(self.labels)).to_numpy()

    def _scores(self, predictions: pa.Table) -> np.ndarray:
        if self.task.has_polarity:
            return predictions["polarity"].to_numpy() * (1 if "positive" in self.labels else -1)
        names = map(self.task.score_column, self.labels) if self.task.multi_label else self.task.columns[1:]
        return np.max([predictions[name].to_numpy() for name in names], axis=0)

    def _quote(self, rows: list[dict[str, Any]], model: Model) -> Quote:
        first = rows[0]
        text = self._passage(first["text"], model)
        return Quote(
            row=first["row"],
            author=shortened(first["author"]) or None,
            time=first["time"] and shortened(first["time"]),
            repeats=first["repeats"],
            also_by=[shortened(row["author"]) for row in rows[1:] if row["author"]],
            label=first["label"],
            score=round(first["score"], 4),
            text=text,
            highlights=self._highlights(text, model),
        )

    def _passage(self, text: str, model: Model) -> str:
        if len(text) <= PASSAGE:
            return text
        starts = range(0, len(text) - PASSAGE // 2, PASSAGE // 2)
        passages = [_whole_words(text, start, start + PASSAGE) for start in starts]
        scored = model.predict(passages, self.task.name, scores=self.task.multi_label, check_language=False)
        return passages[np.argmax(np.nan_to_num(self._scores(scored)) + 2 * self._answered(scored))]

    def _highlights(self, text: str, model: Model) -> list[tuple[int, int]]:
        why = model.explain(text, self.task.name, check_language=False)
        spans = [span for span in why.spans if span.text.strip(",.") and why.label in self.labels][
            :_HIGHLIGHTS
        ]
        weighty = [span for span in spans if span.weight > max(0, _LEAST_WEIGHT * spans[0].weight)]
        return sorted((span.start, span.end) for span in weighty)


def for_review(ledger: Ledger) -> Selection | None:
    task = ledger.abuse
    return Selection(task, grave_labels(task), Shortlist(TO_REVIEW)) if task else None


def for_examples(ledger: Ledger) -> dict[str, Selection]:
    """The two ends of sentiment or, for another model, each label of its task."""
    task = ledger.mood or ledger.tasks[0]
    if task is ledger.abuse or len(task.labels) > _LABELS_WITH_EXAMPLES:
        return {}
    labels, size = (("positive", "negative"), EXTREMES) if ledger.mood else (task.labels, EXAMPLES)
    return {label: Selection(task, [label], Shortlist(size)) for label in labels}


def _whole_words(text: str, start: int, end: int) -> str:
    """With an ellipsis at each end that is cut."""
    passage = text[start:end]
    if start:
        passage = "… " + (passage.partition(" ")[2] or passage)
    if end < len(text):
        passage = (passage.rpartition(" ")[0].rstrip("…") or passage) + " …"
    return passage
