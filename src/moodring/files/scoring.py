"""Running a model over a stream of messages, and setting its answers beside the input's columns."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.columns import folded
from moodring.files.messages import Messages
from moodring.files.wording import listing

Predict = Callable[[pa.Array], pa.Table]

_SPARE = 3  # batches in hand, so that no stage waits for a slow moment in another
_DEFAULT_PREFIX = "moodring_"
_log = logging.getLogger("moodring")


def scored(
    messages: Messages, predict: Predict, overlap: bool = True, scorers: int = 1
) -> Iterator[tuple[pa.RecordBatch, pa.Table]]:
    """Each batch with its predictions. With `overlap`, reading and scoring go on while the caller works.

    `scorers` is the number of batches that are scored at once.
    """
    batches = iter(messages)
    if not overlap:
        yield from ((batch, predict(messages.texts(batch))) for batch in batches)
        return

    def score(read: Callable[[], pa.RecordBatch | None]) -> tuple[pa.RecordBatch, pa.Table] | None:
        batch = read()
        return None if batch is None else (batch, predict(messages.texts(batch)))

    def start() -> Future[tuple[pa.RecordBatch, pa.Table] | None]:
        if messages.is_on_disk:
            return scorer.submit(score, reader.submit(next, batches, None).result)
        # A pipe may stay silent for ever, and Ctrl-C can stop only this thread.
        batch = next(batches, None)
        return scorer.submit(score, lambda: batch)

    reader, scorer = ThreadPoolExecutor(1), ThreadPoolExecutor(scorers)
    try:
        started = deque(start() for _ in range(scorers + (_SPARE if messages.is_on_disk else 1)))
        while answered := started.popleft().result():
            yield answered
            started.append(start())
    finally:
        scorer.shutdown(cancel_futures=True)
        reader.shutdown(cancel_futures=True)


def with_predictions(
    messages: Messages, predict: Predict, prefix: str | None = None, overlap: bool = True, scorers: int = 1
) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
    """The input's columns, then the predictions under names that replace none of them."""
    added = predict(pa.array([], pa.string())).schema
    prefix = free_prefix(messages.schema.names, added.names, prefix, "--prefix")
    schema = pa.schema([*messages.schema, *(field.with_name(prefix + field.name) for field in added)])
    batches = (
        pa.record_batch(batch.columns + [column.combine_chunks() for column in table.columns], schema=schema)
        for batch, table in scored(messages, predict, overlap, scorers)
    )
    return schema, batches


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
