"""A progress bar on stderr, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from moodring.files import Messages


@contextmanager
def progress_bar() -> Iterator[Callable[[int, float | None], None]]:
    """A function to tell the rows done and their share of the input. The bar is gone when the block ends."""
    if not sys.stderr.isatty():
        yield lambda rows, share: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    from moodring.progress import stderr_console

    columns = (BarColumn(), TaskProgressColumn(), "{task.fields[rows]:,} messages", TimeRemainingColumn())
    with Progress(*columns, console=stderr_console(), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None, rows=0)
        yield lambda rows, share: bar.update(task, total=share and 1, completed=share, rows=rows)


@contextmanager
def showing_progress(messages: "Messages") -> Iterator["Messages"]:
    """The same messages, with a bar that moves as they are scored."""
    with progress_bar() as progress:
        yield replace(messages, on_progress=progress)
