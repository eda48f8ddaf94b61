"""`moodring explain`: show the words behind each answer."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import moodring
from moodring.cli import options
from moodring.cli.terminal import printable

if TYPE_CHECKING:
    from moodring.model.explanation import Explanation, Span

_WORDS_SHOWN = 5
_FAINT = 0.1  # of the strongest word's weight


def explain(
    text: Annotated[str, typer.Argument(help="The message.")],
    task: Annotated[str | None, typer.Option(help="One task, in place of all the default ones.")] = None,
    model: options.Model = None,
    careful: options.Careful = False,
    check_language: options.CheckLanguage = True,
    as_json: options.Json = False,
) -> None:
    """Show the words behind each answer for one message."""
    loaded = moodring.load(model, careful)
    names = [task] if task is not None else [name for name, each in loaded.tasks.items() if each.default]
    explanations = [loaded.explain(text, name, check_language) for name in names]
    if sys.stdout.isatty() and not as_json:
        _show(explanations)
        return
    for why in explanations:
        print(json.dumps({**asdict(why), "spans": [span._asdict() for span in why.spans]}))


def _show(explanations: list["Explanation"]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("task", "answer", "confidence", "words for", "words against", box=None)
    for why in explanations:
        least = _FAINT * max((abs(span.weight) for span in why.spans), default=0)
        table.add_row(
            Text(printable(why.task)),
            Text(printable(why.label or f"({why.status})"), "bold"),
            "" if why.confidence is None else f"{why.confidence:.2f}",
            Text(_listed([span for span in why.spans if span.weight > least]), "green"),
            Text(_listed([span for span in reversed(why.spans) if span.weight < -least]), "red"),
        )
    Console().print(table)


def _listed(spans: list["Span"]) -> str:
    return "  ".join(f"{printable(span.text)} {span.weight:+.1f}" for span in spans[:_WORDS_SHOWN])
