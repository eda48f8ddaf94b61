"""A progress bar on stderr, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

    from moodring.files import Messages


@contextmanager
def showing_progress(messages: "Messages") -> Iterator["Messages"]:
    """The same messages, with a bar that moves as they are read and is gone when the block ends."""
    if not sys.stderr.isatty():
        yield messages
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (BarColumn(), TaskProgressColumn(), "{task.fields[rows]:,} messages", TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None if messages.progress is None else 1, rows=0)

        def watched() -> Iterator["pa.RecordBatch"]:
            rows = 0
            for batch in messages.batches:
                rows += len(batch)
                bar.update(task, completed=messages.progress, rows=rows)
                yield batch

        yield replace(messages, batches=watched())
