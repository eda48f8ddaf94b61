"""Every message of a report as a row of a table, with its group, period, topics and answers."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.errors import MoodringError
from moodring.files.wording import listing
from moodring.report.needs import need_names
from moodring.report.records import numbers
from moodring.report.study import Study

_NAMES = pa.list_(pa.string())


def message_rows(
    study: Study,
    author: str | None = None,
    group: str | None = None,
    topic: str | None = None,
    period: str | None = None,
) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    """The messages that have all the names given, in the order of the input."""
    survey, axes = study.survey, study.axes
    topics, periods = [theme.name for theme in axes.sorter.themes], axes.periods.names if axes.periods else []
    for noun, name, names in (("topic", topic, topics), ("period", period, periods)):
        if name not in (None, *names):
            raise MoodringError(f"the report has no {noun} {name!r}: it has {listing(names) or 'none'}")
    own = dict.fromkeys(["text", "author", "group", "time", "period"], pa.string())
    fields = {"row": pa.int64(), **own, "topics": _NAMES}
    if survey.ledger.mood:
        fields |= {"polarity": pa.float32(), "need": pa.float32(), "needs": _NAMES}
    answers = {task.name + "_" * (task.name in fields): task.name for task in survey.ledger.tasks}
    schema = pa.schema(fields | dict.fromkeys(answers, pa.string()))

    def rows(records: pa.RecordBatch) -> pa.RecordBatch:
        for column, name in (("author", author), ("group", group)):
            records = records if name is None else records.filter(pc.equal(records[column], str(name)))
        placed, need = axes.place(records), numbers(records, "need")
        columns = {name: records[name] for name in ("text", "author", "group", "polarity")} | {
            "row": numbers(records, "row") + 1,
            "time": survey.clock.spell(records["time"]) if survey.clock else [None] * len(records),
            "period": pa.array(periods, pa.string()).take(pa.array(placed.periods, mask=placed.periods < 0)),
            "topics": _lists(topics, placed.topics, placed.places, len(records)),
            "need": need.round(2),
            "needs": list(map(need_names, numbers(records, "needs").tolist(), need.tolist())),
            **{name: records["answers"].field(task) for name, task in answers.items()},
        }
        wanted = (
            np.ones(len(records), np.bool_) if period is None else placed.periods == periods.index(period)
        )
        if topic is not None:
            wanted &= np.isin(np.arange(len(records)), placed.places[placed.topics == topics.index(topic)])
        return pa.record_batch([columns[name] for name in schema.names], schema=schema).filter(wanted)

    return schema, map(rows, survey.spool)


def _lists(names: Sequence[str], chosen: np.ndarray, places: np.ndarray, size: int) -> pa.Array:
    order = np.argsort(places, kind="stable")
    offsets = np.searchsorted(places[order], np.arange(size + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pa.array(names, pa.string()).take(chosen[order]))
