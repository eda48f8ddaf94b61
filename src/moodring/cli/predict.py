"""`moodring predict`: score the messages in files, on stdin or on the command line."""

import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import moodring
from moodring.cli import options
from moodring.cli.progress import progress_bar
from moodring.cli.terminal import say
from moodring.errors import MoodringError


@options.reads_files
def predict(
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Tables, exports, archives or folders; - for stdin.", metavar="FILE"),
    ] = None,
    text: Annotated[
        list[str] | None,
        typer.Option("--text", help="A message to score, in place of files. May be repeated."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv, .tsv, .jsonl, .parquet or .xlsx to write.")
    ] = None,
    tasks: Annotated[str | None, typer.Option(help="The tasks to answer, as in sentiment,abuse.")] = None,
    scores: Annotated[bool, typer.Option("--scores", help="Add a probability for every label.")] = False,
    prefix: Annotated[str | None, typer.Option(help="What the names of the new columns start with.")] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="In CSV and TSV, put no apostrophe before a would-be formula.")
    ] = False,
    model: options.Model = None,
    careful: options.Careful = False,
    check_language: options.CheckLanguage = True,
    threads: options.Threads = None,
    *,
    reading: options.Reading,
) -> None:
    """Tell each message's sentiment, emotion, abuse and emoji."""
    from moodring.files import Messages, scored
    from moodring.workflows.score_files import open_for, score_files

    if text and files:
        raise MoodringError("give files or --text, not both")
    if not text and not files and sys.stdin and sys.stdin.isatty():
        raise MoodringError('there is nothing to score: name a file, or give --text "a message"')
    source, loaded = Messages.of(text) if text else files or ["-"], moodring.load(model, careful)
    names = None if tasks is None else [name.strip() for name in tasks.split(",")]
    asked: dict[str, Any] = {
        "tasks": names,
        "scores": scores,
        "check_language": check_language,
        "threads": threads,
    }
    if output is None and sys.stdout.isatty():
        from moodring.cli.table import show_table

        messages = open_for(loaded, source, reading, None)
        show_table(messages, scored(messages, partial(loaded.predict, **asked), overlap=False))
        return
    with progress_bar() as progress:
        asked |= asdict(reading) | {"prefix": prefix, "exact": exact, "progress": progress}
        score_files(source, output or sys.stdout.buffer, model=loaded, **asked)
    if output is not None and sys.stderr.isatty():
        say(f"Wrote {output}")
