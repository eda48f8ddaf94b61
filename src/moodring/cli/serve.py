"""`moodring serve`: an HTTP API and a web page."""

from typing import Annotated

import typer

from moodring.cli import options
from moodring.errors import needs_extra


def serve(
    model: options.Model = None,
    careful: options.Careful = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes answer requests.")] = 1,
    no_key: Annotated[
        bool, typer.Option("--no-key", help="Without MOODRING_API_KEY, serve other machines all the same.")
    ] = False,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="A site whose pages may call, such as https://example.org. Repeat it for more."),
    ] = None,
) -> None:
    """Answer over HTTP, with a page to try it on. With MOODRING_API_KEY set, requests need that token."""
    with needs_extra("serve"):
        from moodring.serve import server

    server.serve(
        None if model is None else str(model), careful, host, port, workers, no_key, allow_origin or ()
    )
