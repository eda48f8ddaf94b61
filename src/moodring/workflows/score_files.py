"""Scoring files from start to end: the job of `moodring predict`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from moodring.engine.threads import thread_count
from moodring.files import Messages, ReadOptions, open_input, with_predictions, writers
from moodring.files.discovery import load_readers
from moodring.files.messages import StrPath
from moodring.model.model import Model, load


def score_files(
    source: StrPath | Sequence[StrPath] | Messages,
    output: StrPath | IO[bytes],
    *,
    model: Model | None = None,
    tasks: str | Sequence[str] | None = None,
    scores: bool = False,
    prefix: str | None = None,
    exact: bool = False,
    check_language: bool = True,
    threads: int | None = None,
    progress: Callable[[int, float | None], None] | None = None,
    **reading: Any,
) -> None:
    """Write every row of `source`, with the model's answers beside it.

    `output` is a path, whose extension names the format, or a binary stream, which gets JSON Lines as they
    are answered. `progress` is told the rows scored so far, and their share of the input if that is known.
    The other keywords are those of `Model.predict` and `moodring.read`.
    """
    path = Path(output) if isinstance(output, str | os.PathLike) else None
    if path is not None:
        writers.check_extension(path)
    model = model or load()
    messages = open_for(model, source, ReadOptions(**reading), path)
    # The default family is done with a batch too soon for threads to share one well.
    scorers, each = (thread_count(threads), 1) if model.family == "fast" else (1, threads)
    predict = partial(model.predict, tasks=tasks, scores=scores, check_language=check_language, threads=each)
    watched = replace(messages, on_progress=progress or messages.on_progress)
    schema, batches = with_predictions(watched, predict, prefix, threads != 1, scorers)
    if isinstance(output, str | os.PathLike):
        writers.write(Path(output), schema, batches, exact)
    else:
        writers.json_lines.write(output, schema, batches)


def open_for(
    model: Model, source: StrPath | Sequence[StrPath] | Messages, reading: ReadOptions, output: Path | None
) -> Messages:
    """With no `output` file, a pipe is read as its lines arrive."""
    if isinstance(source, Messages):
        return source
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if output is None and not all(map(os.path.isfile, paths)):
        # Whatever loads on first use is loaded now, so that a stream's first line does not wait for it.
        load_readers()
        model.predict(["ready when you are"], threads=1)
    return open_input(paths, replace(reading, live=output is None), output)
