"""Decisions as Arrow columns."""

import numpy as np
import pyarrow as pa

from moodring.engine.statuses import OK, STATUSES
from moodring.engine.strings import Choices
from moodring.model.plan import Decisions, Plan


class TableLayout:
    """The columns for one plan, with or without every label's score."""

    def __init__(self, plan: Plan, scores: bool) -> None:
        self.plan, self._scores = plan if scores else plan.without_scores(), scores
        self._statuses = Choices(STATUSES)
        self._labels = list(map(Choices, plan.answers))
        fields = [("status", pa.string())]
        for task in plan.tasks:
            fields += zip(task.columns, (pa.string(), pa.float32()), strict=True)
        fields += [("polarity", pa.float32()) for task in plan.tasks if task.has_polarity]
        if scores:
            fields += [
                (task.score_column(label), pa.float32()) for task in plan.tasks for label in task.labels
            ]
        self.schema = pa.schema(fields)

    def batch(self, statuses: np.ndarray, made: Decisions) -> pa.RecordBatch:
        valid = None
        if np.count_nonzero(statuses):
            valid = pa.py_buffer(np.packbits(statuses == OK, bitorder="little"))

        def numbers(values: np.ndarray) -> pa.Array:
            return pa.Array.from_buffers(pa.float32(), len(values), [valid, pa.py_buffer(values)])

        columns = [self._statuses.column(statuses, None)]
        for labels, choices, confidences in zip(self._labels, made.choices, made.confidences, strict=True):
            columns += [labels.column(choices, valid), numbers(confidences)]
        scores = [made.scores[:, part] for part in self.plan.columns]
        for task, own in zip(self.plan.tasks, scores, strict=True):
            if task.has_polarity:
                columns.append(numbers(task.polarity(own)))
        if self._scores:
            columns += [numbers(values) for own in scores for values in np.ascontiguousarray(own.T)]
        return pa.RecordBatch.from_arrays(columns, schema=self.schema)
