"""The pass over scored messages: it counts them all and by group, and sets them aside for the rest."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files import Messages, as_text
from moodring.model.model import Model
from moodring.report import selections
from moodring.report.clock import Clock
from moodring.report.columns import author_column, time_columns
from moodring.report.ledger import JUDGED, MESSAGES, Ledger
from moodring.report.needs import weigh_needs
from moodring.report.records import numbers, packed
from moodring.report.settings import Settings
from moodring.report.spool import Spool
from moodring.report.tally import Tally

_BYTES_A_BATCH, _ROWS_TO_FIND_TIMES = 12 << 20, 5000


class Survey:
    def __init__(self, messages: Messages, model: Model, settings: Settings, files: ExitStack) -> None:
        """`files` closes any temporary files but the spool's."""
        self._messages, self._dates = messages, settings.dates
        self.ledger, self.spool, self.groups = Ledger(model), Spool(), Tally(files)
        self.author = self._column(settings.author, "--author")
        if self.author is None:
            self.author = author_column(messages.schema, messages.text_column)
        self.by = self.author if settings.by is None else self._column(settings.by, "--by")
        self._time = self._column(settings.time, "--time")
        self.clock: Clock | None = None
        self.totals = np.zeros(self.ledger.height, np.int64)
        self.statuses: Counter[str] = Counter()
        self.review, self.examples = selections.for_review(self.ledger), selections.for_examples(self.ledger)
        self.answer_first = selections.Neediest()
        self._held: list[pa.RecordBatch] = []

    def read(self, scored: Iterator[tuple[pa.RecordBatch, pa.Table]]) -> None:
        """The first batches may be of a few rows, so several are looked at for the column of times."""
        opening = []
        for pair in scored:
            opening.append(pair)
            seen = [batch for batch, _ in opening]
            if (
                sum(map(len, seen)) >= _ROWS_TO_FIND_TIMES
                or sum(part.nbytes for part in seen) > _BYTES_A_BATCH
            ):
                break
        if opening:
            dates, time_of_day = time_columns(pa.concat_batches(seen), self._messages.text_column, self._time)
            self.clock = None if dates is None else Clock(dates, time_of_day, self._dates)
        for batch, predictions in chain(opening, scored):
            self._add(batch, predictions)
        self._set_aside()

    def _add(self, batch: pa.RecordBatch, predictions: pa.Table) -> None:
        flags = self.ledger.flags(predictions)
        records = self._records(batch, predictions, flags)
        for selection in filter(None, [self.review, *self.examples.values()]):
            selection.offer(records, predictions)
        if self.by is not None:
            self.groups.add(records["group"], flags[: self.ledger.brief])
        unjudged = predictions["status"].filter(~flags[JUDGED]).value_counts()
        self.statuses.update({row["values"]: row["counts"] for row in unjudged.to_pylist()})
        self.totals += [np.count_nonzero(row) for row in flags]
        self._held.append(records)
        if sum(part.nbytes for part in self._held) > _BYTES_A_BATCH:
            self._set_aside()

    def _set_aside(self) -> None:
        if not self._held:
            return
        records, self._held = pa.concat_batches(self._held), []
        polarity = numbers(records, "polarity") if self.ledger.mood else np.full(len(records), np.nan)
        scores, kinds = weigh_needs(records["text"], polarity)
        records = records.append_column("need", pa.array(scores)).append_column("needs", pa.array(kinds))
        self.answer_first.offer(records)
        self.spool.add(records)

    def _column(self, wanted: str | None, option: str) -> str | None:
        return None if wanted is None else self._messages.column(wanted, option)

    def _records(self, batch: pa.RecordBatch, predictions: pa.Table, flags: np.ndarray) -> pa.RecordBatch:
        ledger, authors = self.ledger, _names(batch, self.author)
        answers = {task.name: predictions[task.name].combine_chunks() for task in ledger.tasks}
        columns = {
            "row": np.arange(len(batch)) + self.totals[MESSAGES],
            "text": self._messages.texts(batch).fill_null(""),
            "author": authors,
            "group": authors if self.by == self.author else _names(batch, self.by),
            "flags": packed(flags[: ledger.brief]),
            "side": ledger.sides(flags),
            "answers": pa.StructArray.from_arrays(answers.values(), list(answers)),
            "polarity": predictions["polarity" if ledger.mood else ledger.main.columns[1]].combine_chunks(),
        }
        return pa.record_batch(columns | ({"time": self.clock.read(batch)} if self.clock else {}))


def _names(batch: pa.RecordBatch, column: str | None) -> pa.Array:
    if column is None:
        return pa.repeat("", len(batch))
    return pc.utf8_trim_whitespace(as_text(batch[column])).fill_null("")
