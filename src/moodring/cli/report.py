"""`moodring report`: one page about the messages in some files."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import moodring
from moodring.atomic import replacing
from moodring.cli import options
from moodring.cli.progress import showing_progress
from moodring.cli.terminal import say
from moodring.errors import MoodringError


@options.reads_files
def report(
    files: Annotated[
        list[str], typer.Argument(help="Tables, exports, archives or folders; - for stdin.", metavar="FILE")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The .html page or .xlsx workbook to write.")
    ] = None,
    by: Annotated[str | None, typer.Option(help="A column to group by, in place of authors.")] = None,
    author: Annotated[str | None, typer.Option(help="The column that says who wrote each.")] = None,
    time: Annotated[str | None, typer.Option(help="The column that says when each was written.")] = None,
    every: Annotated[
        str | None, typer.Option(help="The timeline's periods.", metavar="hour|day|week|month")
    ] = None,
    topics: Annotated[
        Path | None, typer.Option(help="A model of topics, in place of those found by their words.")
    ] = None,
    json: options.Json = False,
    model: options.Model = None,
    careful: options.Careful = False,
    check_language: options.CheckLanguage = True,
    threads: options.Threads = None,
    *,
    reading: options.Reading,
) -> None:
    """Make one page: topics, mood over time, groups side by side, and what to answer first."""
    from moodring.report.build import check_output, report_on, title_of
    from moodring.report.settings import Settings

    if output is not None:
        check_output(output)
    elif not json:
        raise MoodringError("say where the report goes: give -o report.html, or --json for its figures")
    topic_model = moodring.load(topics) if topics else None
    settings = Settings(by, author, time, reading.dates, every, topic_model, threads, check_language)
    messages = options.open_input(files, reading, output)
    # Opened first, so that a place that cannot be written is found before the work is done.
    with replacing(output) if output else nullcontext() as temporary, showing_progress(messages) as watched:
        made = report_on(watched, title_of(files), moodring.load(model, careful), settings)
        if temporary:
            made.save(temporary)
    if output:
        say(f"Wrote {output}")
    if json:
        sys.stdout.write(made.json())
