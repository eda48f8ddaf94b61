"""Running a model over a stream of messages, and setting its answers beside the input's columns."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import starmap

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.columns import folded, unique
from moodring.files.messages import Messages
from moodring.files.wording import listing

Predict = Callable[[pa.Array], pa.Table]
_Slice = tuple[pa.RecordBatch, float | None]  # rows, and the share of the input up to their end

_SPARE = 3  # batches in hand, so that no stage waits for a slow moment in another
_FIRST_ROWS, _GROWTH = 16, 8
_BATCH_SECONDS = 1.0
_DEFAULT_PREFIX = "moodring_"
_log = logging.getLogger("moodring")


def scored(
    messages: Messages, predict: Predict, overlap: bool = True, scorers: int = 1
) -> Iterator[tuple[pa.RecordBatch, pa.Table]]:
    """Each batch with its predictions. With `overlap`, reading and scoring go on while the caller works.

    `scorers` is the number of batches that are scored at once. A slow model gets small batches, so that
    answers keep coming and Ctrl-C is soon obeyed.
    """
    size, done = _FIRST_ROWS, 0

    def sliced() -> Iterator[_Slice]:
        before = 0.0
        for batch in messages:
            start, share = 0, messages.progress
            while len(rows := batch.slice(start, size)):
                start += len(rows)
                yield rows, share and before + (share - before) * start / len(batch)
            before = share or 0.0

    def score(take: Callable[[], _Slice | None]) -> tuple[_Slice, pa.Table] | None:
        nonlocal size
        if (taken := take()) is None:
            return None
        started, rows = time.perf_counter(), len(taken[0])
        answers = predict(messages.texts(taken[0]))
        fitting = int(rows * _BATCH_SECONDS / (time.perf_counter() - started + 1e-9))
        size = min(max(fitting, _FIRST_ROWS), size * _GROWTH, limits.BATCH_ROWS)
        return taken, answers

    def start() -> Callable[[], tuple[_Slice, pa.Table] | None]:
        if overlap:
            return scorer.submit(score, reader.submit(next, slices, None).result).result
        return lambda: score(lambda: next(slices, None))

    slices, reader, scorer = sliced(), ThreadPoolExecutor(1), ThreadPoolExecutor(scorers)
    try:
        started = deque(start() for _ in range(scorers + _SPARE))
        while answered := started.popleft()():
            (batch, share), answers = answered
            messages.on_progress(done := done + len(batch), share)
            yield batch, answers
            started.append(start())
    finally:
        messages.close()
        scorer.shutdown(cancel_futures=True)
        reader.shutdown(cancel_futures=True)


def with_predictions(
    messages: Messages, predict: Predict, prefix: str | None = None, overlap: bool = True, scorers: int = 1
) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    """The input's columns, then the predictions under names that replace none of them."""
    added = predict(pa.array([], pa.string())).schema
    prefix = free_prefix(messages.schema.names, added.names, prefix, "--prefix")
    fields = [field.with_name(prefix + field.name) for field in added]
    names = [field.name for field in fields]

    def joined(batch: pa.RecordBatch, answers: pa.Table) -> pa.RecordBatch:
        own = unique(names + batch.schema.names)[len(names) :]  # live JSON may bring any key at any time
        columns = batch.columns + [column.combine_chunks() for column in answers.columns]
        return (
            pa.record_batch(columns, own + names)
            if batch.schema != messages.schema
            else pa.record_batch(columns, schema=schema)
        )

    schema = pa.schema([*messages.schema, *fields])
    return schema, starmap(joined, scored(messages, predict, overlap, scorers))


def free_prefix(present: Sequence[str], added: Sequence[str], prefix: str | None, option: str) -> str:
    # Spreadsheets and databases do not tell `Sentiment` from `sentiment`.
    taken = set(map(folded, present))

    def clashes(candidate: str) -> list[str]:
        return [candidate + name for name in added if folded(candidate + name) in taken]

    chosen = prefix if prefix is not None else _DEFAULT_PREFIX if clashes("") else ""
    if clashes(chosen):
        raise MoodringError(f"the input already has {listing(clashes(chosen))}: give another {option}")
    if prefix is None and chosen:
        _log.warning(
            "The input already has %s, so the new columns start with %s", listing(clashes("")), chosen
        )
    return chosen
