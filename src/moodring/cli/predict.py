"""`moodring predict`: score the messages in files, on stdin or on the command line."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import moodring
from moodring.cli import options
from moodring.cli.progress import showing_progress
from moodring.cli.terminal import say
from moodring.errors import MoodringError

if TYPE_CHECKING:
    from moodring.files import Messages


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
    check_language: options.CheckLanguage = True,
    threads: options.Threads = None,
    *,
    reading: options.Reading,
) -> None:
    """Tell each message's sentiment, emotion, abuse and emoji."""
    from moodring.engine.threads import thread_count
    from moodring.files import scored, with_predictions, writers

    if output is not None:
        writers.check_extension(output)
    messages = _messages(files, text, reading, output)
    names = None if tasks is None else [name.strip() for name in tasks.split(",")]
    loaded = moodring.load(model)
    score = partial(
        loaded.predict, tasks=names, scores=scores, check_language=check_language, threads=threads
    )
    if output is None and sys.stdout.isatty():
        from moodring.cli.table import show_table

        show_table(messages, scored(messages, score, overlap=False))
        return
    scorers = 1
    if loaded.family == "fast":  # it is done with a batch too soon for threads to share one well
        scorers, score = thread_count(threads), partial(score, threads=1)
    with showing_progress(messages) as watched:
        schema, batches = with_predictions(watched, score, prefix, threads != 1 and not text, scorers)
        if output is None:
            writers.json_lines.write(sys.stdout.buffer, schema, batches)
        else:
            writers.write(output, schema, batches, exact)
    if output is not None and sys.stderr.isatty():
        say(f"Wrote {output}")


def _messages(
    files: list[str] | None, texts: list[str] | None, reading: options.Reading, output: Path | None
) -> "Messages":
    from moodring.files import Messages

    if texts and files:
        raise MoodringError("give files or --text, not both")
    if texts:
        return Messages.of(texts)
    if not files and sys.stdin.isatty():
        raise MoodringError('there is nothing to score: name a file, or give --text "a message"')
    return options.open_input(files or ["-"], reading, output)
