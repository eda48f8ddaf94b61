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
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The .html page to write.")] = None,
    by: Annotated[str | None, typer.Option(help="A column to group by, in place of authors.")] = None,
    time: Annotated[str | None, typer.Option(help="The column that says when each was written.")] = None,
    json: options.Json = False,
    model: options.Model = None,
    check_language: options.CheckLanguage = True,
    threads: options.Threads = None,
    *,
    reading: options.Reading,
) -> None:
    """Make one page: mood over time, authors side by side, and messages to review."""
    from moodring.report.build import check_output, report_on, title_of

    if output is not None:
        check_output(output)
    elif not json:
        raise MoodringError("say where the report goes: give -o report.html, or --json for its figures")
    messages = options.open_input(files, reading, output)
    # Opened first, so that a place that cannot be written is found before the work is done.
    with replacing(output) if output else nullcontext() as temporary, showing_progress(messages) as watched:
        made = report_on(
            watched, title_of(files), moodring.load(model), by, time, reading.dates, threads, check_language
        )
        if temporary:
            made.save(temporary)
    if output:
        say(f"Wrote {output}")
    if json:
        sys.stdout.write(made.json())
