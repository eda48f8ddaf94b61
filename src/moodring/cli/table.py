"""Predictions as a table for a person to read."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import pyarrow as pa
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moodring.cli.terminal import printable, say
from moodring.files import Messages

_ROWS_SHOWN = 200
_CHARACTERS_SHOWN = 500
_SCORES_SHOWN = 5
_TEXT_WIDTH, _ANSWER_WIDTH = 40, 14
_CONFIDENCE = "_confidence"
_COLOURS = {"positive": "green", "negative": "red", "offensive": "yellow", "attack": "red", "hate": "red"}


def show_table(messages: Messages, scored: Iterable[tuple[pa.RecordBatch, pa.Table]]) -> None:
    """Each batch is shown as it comes. A live pipe is followed for as long as it is slow enough to read."""
    console, shown, widths = Console(), 0, list[int]()
    for batch, answers in scored:
        room = _ROWS_SHOWN - (0 if messages.is_live else min(shown, _ROWS_SHOWN))
        names = answers.schema.names
        tasks = [name for name in names if name + _CONFIDENCE in names]
        texts = messages.texts(batch[:room]).to_pylist()
        rows = [
            [_message(text or ""), *_answers(row, tasks)]
            for text, row in zip(texts, answers[:room].to_pylist(), strict=True)
        ]
        heads = [Text(printable(name)) for name in (messages.text_column, *tasks)]
        widths = widths or _widths([heads, *rows], console.width, has_more=bool(messages.parts))
        table = Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, show_header=not shown
        )
        for head, width in zip(heads, widths, strict=True):
            table.add_column(head, overflow="fold", width=width)
        for row in rows:
            table.add_row(*row)
        if rows:
            console.print(table)
        shown += len(rows)
        if len(batch) > room:
            say(f"These are the first {shown} messages. For all of them, add -o scored.csv")
            return


def _widths(rows: list[list[Text]], screen: int, has_more: bool) -> list[int]:
    """From the first rows, and with room for what may follow, so that later rows line up with them."""
    text, *answers = (
        max((cell_len(line) for cell in column if cell for line in cell.plain.split("\n")), default=1)
        for column in zip_longest(*rows)
    )
    if has_more:
        text, answers = (
            max(text, _TEXT_WIDTH),
            [max(width, min(2 * width, _ANSWER_WIDTH)) for width in answers],
        )
    return [max(min(text, screen - sum(answers) - 2 * len(answers)), _ANSWER_WIDTH), *answers]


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
