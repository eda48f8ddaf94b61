"""Options of the commands that read labelled messages."""

from typing import Annotated

import typer

Data = Annotated[
    str, typer.Argument(help="A file of labelled messages, or a data set's name.", metavar="DATA")
]
Label = Annotated[
    str | None,
    typer.Option(
        "--label", help="The column of labels, or several 0/1 columns, as in spam,rude.", show_default="label"
    ),
]
