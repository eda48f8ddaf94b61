"""One pass over scored messages, which gathers all that a report says."""

from collections import Counter
from contextlib import ExitStack

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.engine.statuses import STATUSES
from moodring.files import Messages, as_text
from moodring.model.model import Model
from moodring.report import quotes
from moodring.report.columns import author_column, time_column
from moodring.report.figures import Figures, Timeline
from moodring.report.groups import compare_groups
from moodring.report.ledger import JUDGED, MESSAGES, Ledger
from moodring.report.tally import Tally
from moodring.report.timeline import Clock
from moodring.report.times import time_cells


class Survey:
    def __init__(
        self,
        messages: Messages,
        model: Model,
        by: str | None,
        time: str | None,
        dates: str | None,
        files: ExitStack,
    ) -> None:
        """`files` closes any temporary files."""
        self._messages, self._model, self._dates = messages, model, dates
        self.ledger = Ledger(model)
        self._author = author_column(messages.schema, messages.text_column)
        self._by = self._author if by is None else messages.column(by, "--by")
        self._clock = None if time is None else Clock(messages.column(time, "--time"), dates)
        self._totals = np.zeros(self.ledger.height, np.int64)
        self._statuses: Counter[str] = Counter()
        self._groups = Tally(files)
        self._review, self._examples = quotes.for_review(self.ledger), quotes.for_examples(self.ledger)

    def add(self, batch: pa.RecordBatch, predictions: pa.Table) -> None:
        if self._clock is None and not self._totals[MESSAGES] and (column := time_column(batch)):
            self._clock = Clock(column, self._dates)
        flags = self.ledger.flags(predictions)
        quotable = self._quotable(batch)
        for selection in filter(None, [self._review, *self._examples.values()]):
            selection.offer(quotable, predictions)
        if self._by is not None:
            keys = quotable["author"] if self._by == self._author else _names(batch[self._by])
            self._groups.add(keys, flags[: self.ledger.brief])
        if self._clock:
            self._clock.add(quotable["time"], flags[: self.ledger.brief])
        unjudged = predictions["status"].filter(~flags[JUDGED]).value_counts()
        self._statuses.update({row["values"]: row["counts"] for row in unjudged.to_pylist()})
        self._totals += [np.count_nonzero(row) for row in flags]

    def figures(self, source: str) -> Figures:
        overall = self.ledger.summary(None, self._totals)
        timeline = self._clock.timeline(self.ledger, overall.messages) if self._clock else None
        groups = compare_groups(self._by or "", self._by == self._author, self._groups.totals(), self.ledger)
        examples = {
            label: chosen.quotes(self._model, self._clock) for label, chosen in self._examples.items()
        }
        return Figures(
            source=source,
            overall=overall,
            not_judged={status: self._statuses[status] for status in STATUSES if status != "ok"},
            malformed=sum(file.skipped for part in self._messages.parts for file in part.sources),
            timeline=timeline,
            groups=groups,
            review=self._review.quotes(self._model, self._clock) if self._review else None,
            examples=examples,
            notes=self._notes(timeline),
        )

    def _quotable(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        blank = pa.repeat("", len(batch))
        return pa.record_batch(
            {
                "row": np.arange(len(batch)) + self._totals[MESSAGES] + 1,
                "text": self._messages.texts(batch),
                "author": _names(batch[self._author]) if self._author else blank,
                "time": time_cells(batch[self._clock.column]) if self._clock else blank,
            }
        )

    def _notes(self, timeline: Timeline | None) -> list[str]:
        if timeline or not self._clock or self._clock.is_blank:
            return []
        if self._clock.is_ambiguous:
            return [
                f"There is no timeline, because the dates in column {self._clock.column!r} could have the "
                "day or the month first: give --dates day-first or --dates month-first"
            ]
        return [f"There is no timeline, because column {self._clock.column!r} has no date that can be read"]


def _names(column: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(as_text(column)).fill_null("")
