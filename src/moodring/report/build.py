"""From files or a data frame to a report."""

import json
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from moodring.atomic import replacing
from moodring.errors import MoodringError
from moodring.files import Messages, ReadOptions, open_messages, scored
from moodring.files.columns import text_column
from moodring.model.model import Model, load
from moodring.report.figures import Figures
from moodring.report.page import render
from moodring.report.rows import message_rows
from moodring.report.settings import Settings
from moodring.report.study import Study
from moodring.report.survey import Survey

_NAMES_IN_TITLE = 3
_log = logging.getLogger("moodring")


@dataclass(frozen=True, repr=False)
class Report:
    figures: Figures
    _study: Study
    _is_input: Callable[[Path], bool]

    def html(self) -> str:
        return render(self.figures, self._study.browser)

    def json(self) -> str:
        """In ASCII, so that no character of a message can act on a terminal."""
        return json.dumps(msgspec.to_builtins(self.figures), indent=2) + "\n"

    def messages(
        self,
        *,
        author: str | None = None,
        group: str | None = None,
        topic: str | None = None,
        period: str | None = None,
    ) -> pa.Table:
        """Every message with its answers, or those with all the names given, as the figures spell them."""
        schema, batches = message_rows(self._study, author=author, group=group, topic=topic, period=period)
        return pa.Table.from_batches(batches, schema)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, or a workbook if the name ends in `.xlsx`, or the figures if in `.json`."""
        if self._is_input(Path(path)):
            raise MoodringError(f"{path} is also the input, which is never overwritten: choose another name")
        extension = check_output(Path(path))
        with replacing(Path(path)) as temporary:
            if extension == ".xlsx":
                from moodring.report.workbook import write_workbook

                write_workbook(temporary, self.figures, self._study)
            else:
                temporary.write_text(self.json() if extension == ".json" else self.html(), encoding="utf-8")

    def _repr_html_(self) -> str:
        """For notebooks. The frame keeps the two style sheets apart, and the base keeps links inside it."""
        page = self.html().replace("<head>", '<head><base href="about:srcdoc">', 1)
        style = "width: 100%; height: 48rem; border: 0"
        return f'<iframe title="moodring report" sandbox style="{style}" srcdoc="{escape(page)}"></iframe>'

    def __repr__(self) -> str:
        return f"Report(source={self.figures.source!r}, messages={self.figures.overall.messages})"


def build_report(
    source: Any,
    *,
    by: str | None = None,
    author: str | None = None,
    time: str | None = None,
    every: str | None = None,
    topics: Model | None = None,
    model: Model | None = None,
    threads: int | None = None,
    check_language: bool = True,
    **reading: Any,
) -> Report:
    """Report on a file, folder or archive, a list of them, or a pandas, Polars or Arrow table.

    `by` names a column to group by in place of authors; `author` and `time` name those columns.
    `every` is "hour", "day", "week" or "month". `topics` is a model whose task is `topic`.
    The other keywords are those of `moodring.read`.
    """
    options = ReadOptions(**reading)
    settings = Settings(by, author, time, options.dates, every, topics, threads, check_language)
    if isinstance(source, str | os.PathLike | list | tuple):
        paths = source if isinstance(source, list | tuple) else [source]
        messages, name = open_messages(paths, options), title_of(paths)
    elif hasattr(source, "columns") or hasattr(source, "schema"):
        messages, name = _of_table(pa.table(source), options), "Messages"
    else:
        raise TypeError(f"build_report takes a path, a list of paths or a table, not {type(source).__name__}")
    return report_on(messages, name, model or load(), settings)


def report_on(messages: Messages, name: str, model: Model, settings: Settings) -> Report:
    with ExitStack() as files:
        survey = Survey(messages, model, settings, files)
        predict = partial(
            model.predict,
            scores=survey.ledger.needs_scores,
            check_language=settings.check_language,
            threads=settings.threads,
        )
        survey.read(scored(messages, predict, overlap=settings.threads != 1))
        study = Study(survey, model, settings)
    figures = study.figures(name, sum(file.skipped for part in messages.parts for file in part.sources))
    for note in figures.notes:
        _log.warning("%s", note)
    return Report(figures, study, messages.holds)


def check_output(path: Path) -> str:
    """The extension. Any other is more likely a slip that would overwrite data."""
    if path.suffix.lower() not in (".html", ".htm", ".xlsx", ".json"):
        raise MoodringError(f"cannot write a report to {path}: end the name in .html, .xlsx or .json")
    return path.suffix.lower()


def title_of(paths: Sequence[str | os.PathLike[str]]) -> str:
    """Without the folders above them, since a report is sent to others."""
    names = ["standard input" if path == "-" else Path(os.path.abspath(path)).name for path in paths]  # noqa: PTH100
    more = f" and {len(names) - _NAMES_IN_TITLE} more" if len(names) > _NAMES_IN_TITLE else ""
    return (", ".join(names[:_NAMES_IN_TITLE]) + more).encode(errors="replace").decode()


def _of_table(table: pa.Table, options: ReadOptions) -> Messages:
    batches = table.to_batches()
    sample = next(filter(len, batches), pa.RecordBatch.from_pylist([], table.schema))
    return Messages(
        "the table", table.schema, text_column(sample, options.column, "the table"), iter(batches)
    )
