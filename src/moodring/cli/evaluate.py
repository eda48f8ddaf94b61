"""`moodring evaluate`: score a model against labels."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

import moodring
from moodring.cli import labelled_options, options
from moodring.cli.terminal import say

if TYPE_CHECKING:
    from moodring.model.task import Task


@options.reads_files
def evaluate(
    data: labelled_options.Data,
    model: options.Model = None,
    careful: options.Careful = False,
    task: Annotated[
        str | None, typer.Option(help="The task to score.", show_default="the one that has these labels")
    ] = None,
    label: labelled_options.Label = None,
    split: Annotated[
        str | None, typer.Option(help="A data set's train, validation or test part.", show_default="test")
    ] = None,
    beta: Annotated[float, typer.Option(help="How many times more F-beta values recall than precision.")] = 1,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> None:
    """Score a model against labelled messages."""
    from moodring.cli.labelled import data_set, read_labelled

    loaded, known = moodring.load(model, careful), data_set(data)
    if known:
        split = split or ("test" if "test" in known.splits else "validation")
        task = task or (known.task if known.task in loaded.tasks else None)
    texts, labels = read_labelled(data, label, reading, split)
    rows = len(texts)
    if known and known.task == "emoji":
        texts, labels = _with_known_emoji(loaded.task(task), texts, labels)
    result = moodring.evaluate(loaded, texts, labels, task, beta)
    if result.unsupported_language:
        say(f"Scored {result.unsupported_language:,} of the texts although they are not in English")
    if as_json or not sys.stdout.isatty():
        print(json.dumps({**asdict(result), "left_out": rows - len(texts)}))
    else:
        from moodring.cli.score_tables import show_evaluation

        show_evaluation(result)


def _with_known_emoji(task: "Task", texts: list[Any], labels: list[Any]) -> tuple[list[Any], list[Any]]:
    """These sets have every emoji that their authors used, and a model has only some."""
    from moodring.model.labels import fold

    known = set(map(fold, task.labels))
    kept = [row for row, label in enumerate(labels) if fold(label) in known]
    if not kept:  # `evaluate` then says which labels the task has
        return texts, labels
    if len(kept) < len(texts):
        say(f"Left out {len(texts) - len(kept):,} of {len(texts):,} tweets, whose emoji the model lacks")
    return [texts[row] for row in kept], [labels[row] for row in kept]
