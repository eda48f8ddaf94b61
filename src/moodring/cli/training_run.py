"""What the commands that train do around it: check the output first, and show progress on stderr."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.markup import escape
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from moodring.cli.terminal import printable, say
from moodring.errors import MoodringError

if TYPE_CHECKING:  # adapt runs without the extra that training needs
    from moodring.training.train import Update

_SECONDS_BETWEEN_LINES = 10


def check_writable(path: Path) -> None:
    """So that a slip in the name does not cost a whole training."""
    if path.exists() and not path.is_file():
        raise MoodringError(f"cannot write {path}: it is not a regular file")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise MoodringError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def showing_training(family: str, opening: str | None = None) -> Iterator[Callable[["Update"], None]]:
    """A bar on a terminal, and elsewhere a line now and then."""
    opening = opening or f"Training {family}"
    if not sys.stderr.isatty():
        say(opening)
        yield _Lines(family)
        return
    columns = (
        "{task.description}",
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        "{task.fields[f1]}",
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(opening)), total=1, f1="")

        def show(update: "Update") -> None:
            bar.update(task, description=_stage(family, update), completed=update.done)
            if update.scores:
                bar.update(task, f1=_f1(update))

        yield show


class _Lines:
    def __init__(self, family: str) -> None:
        self._family, self._last = family, time.monotonic()

    def __call__(self, update: "Update") -> None:
        if update.scores or time.monotonic() - self._last >= _SECONDS_BETWEEN_LINES:
            self._last = time.monotonic()
            say(f"{_stage(self._family, update)}: {update.done:.0%} {_f1(update)}".rstrip())


def _stage(family: str, update: "Update") -> str:
    if update.asking:
        return "Asking the teacher"
    return f"Training {family}" + " again on all the rows" * update.refitting


def _f1(update: "Update") -> str:
    return f"(validation macro-F1 {update.scores['f1']:.1%})" if update.scores else ""
