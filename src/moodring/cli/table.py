"""Predictions as a table for a person to read."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import pyarrow as pa
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moodring.cli.terminal import printable, say
from moodring.files import Messages

_ROWS_SHOWN = 200
_CHARACTERS_SHOWN = 500
_SCORES_SHOWN = 5
_CONFIDENCE = "_confidence"
_COLOURS = {"positive": "green", "negative": "red", "offensive": "yellow", "attack": "red", "hate": "red"}


def show_table(messages: Messages, scored: Iterable[tuple[pa.RecordBatch, pa.Table]]) -> None:
    pairs = (
        pair
        for batch, answers in scored
        for pair in zip(
            messages.texts(batch[: _ROWS_SHOWN + 1]).to_pylist(),
            answers[: _ROWS_SHOWN + 1].to_pylist(),
            strict=True,
        )
    )
    rows = list(islice(pairs, _ROWS_SHOWN + 1))
    if not rows:
        say("There are no messages.")
        return
    names = list(rows[0][1])
    tasks = [name for name in names if name + _CONFIDENCE in names]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(printable(messages.text_column)), overflow="fold")
    for task in tasks:
        table.add_column(Text(printable(task)), no_wrap=True)
    for text, answers in rows[:_ROWS_SHOWN]:
        table.add_row(_message(text or ""), *_answers(answers, tasks))
    Console().print(table)
    if len(rows) > _ROWS_SHOWN:
        say(f"These are the first {_ROWS_SHOWN} messages. For all of them, add -o scored.csv")


def _message(text: str) -> Text:
    return Text(printable(text[:_CHARACTERS_SHOWN]) + "…" * (len(text) > _CHARACTERS_SHOWN))


def _answers(answers: dict[str, Any], tasks: list[str]) -> list[Text]:
    if answers["status"] != "ok":
        return [Text(answers["status"].replace("_", "\n"), style="dim")]
    return [_answer(answers, task) for task in tasks]


def _answer(answers: dict[str, Any], task: str) -> Text:
    """The label and its confidence, above the best of the scores if they were asked for."""
    label = answers[task]
    cell = Text.assemble(
        (printable(label), _COLOURS.get(label, "")), (f" {answers[task + _CONFIDENCE]:.0%}", "dim")
    )
    scores = {
        name.removeprefix(f"{task}_"): score
        for name, score in answers.items()
        if name.startswith(f"{task}_") and name != task + _CONFIDENCE
    }
    for name in sorted(scores, key=scores.__getitem__, reverse=True)[:_SCORES_SHOWN]:
        cell.append(f"\n{printable(name)} {scores[name]:.0%}", "dim")
    return cell
