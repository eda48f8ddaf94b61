"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

if TYPE_CHECKING:
    from moodring.files import Messages, ReadOptions

    Reading: TypeAlias = ReadOptions
else:
    Reading = Any

Model = Annotated[
    Path | None, typer.Option("--model", help="A model that you trained, in place of the built-in one.")
]
Careful = Annotated[
    bool,
    typer.Option(
        "--careful",
        help="Ask a large transformer about hard messages: better, far slower, and a 1.4 GB download.",
    ),
]
Threads = Annotated[
    int | None,
    typer.Option("--threads", min=1, help="How many threads to use.", show_default="all cores, up to 8"),
]
CheckLanguage = Annotated[
    bool,
    typer.Option(
        "--check-language/--no-check-language",
        help="Whether the built-in model declines messages that are not English.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]


def _reading_option(name: str, kind: Any, default: Any, help: str) -> inspect.Parameter:
    flag = f"--{name.replace('_', '-')}" + f"/--no-{name}" * (kind == bool | None)
    option = typer.Option(flag, help=help, rich_help_panel="Reading files")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


_READING = [
    _reading_option("column", str | None, None, "The column that holds the messages."),
    _reading_option("format", str | None, None, "The format, such as csv, jsonl, lines or whatsapp."),
    _reading_option("encoding", str | None, None, "The encoding, if not UTF-8, UTF-16 or Windows-1252."),
    _reading_option("sheet", str | None, None, "The sheet of a workbook."),
    _reading_option("array", str | None, None, "The key of the array to read in a JSON document."),
    _reading_option("header", bool | None, None, "Whether a table's first row holds its names."),
    _reading_option("dates", str | None, None, "day-first, month-first or year-first, if a chat is unclear."),
    _reading_option("skip_bad", bool, False, "Leave out malformed records, and count them."),
]


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for reading files. They reach it as one parameter, `*, reading: Reading`."""

    @functools.wraps(command)
    def with_reading(**arguments: Any) -> None:
        from moodring.files import ReadOptions

        reading = ReadOptions(**{option.name: arguments.pop(option.name) for option in _READING})
        command(**arguments, reading=reading)

    own = [
        parameter for name, parameter in inspect.signature(command).parameters.items() if name != "reading"
    ]
    with_reading.__signature__ = inspect.Signature(own + _READING)  # type: ignore[attr-defined]
    with_reading.__annotations__ = {parameter.name: parameter.annotation for parameter in own + _READING}
    return with_reading


def open_input(files: Sequence[str], reading: Reading, output: Path | None = None) -> "Messages":
    """Open what a command is to read, say which column was chosen, and refuse to write over any of it."""
    from moodring.files import messages

    return messages.open_input(files, reading, output)
