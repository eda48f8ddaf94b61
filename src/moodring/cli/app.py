"""Running a command: a mistake ends in a line or two and exit status 2, never a traceback."""

import atexit
import errno
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from moodring.cli.terminal import SayHandler, say
from moodring.errors import MoodringError

_MISTAKE = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_BY_SIGNAL = 128
_SIGPIPE = 13  # Windows has no name for it

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"moodring {version('moodring')}")
        raise typer.Exit


@app.callback()
def _moodring(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Sentiment, emotions, abuse and fitting emoji for short messages."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line. What the library logs under `moodring` goes to stderr."""
    logger, handler = logging.getLogger("moodring"), SayHandler()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    # Importing Numba makes so many objects that collecting them, then and at exit, slows a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal's encoding has emoji
    # Unwinding, as for Ctrl-C, removes a half-written file. Under nohup, a hang-up stays ignored.
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    previous = {
        number: signal.signal(number, lambda number, _: sys.exit(_BY_SIGNAL + number))
        for number in stops
        if signal.getsignal(number) != signal.SIG_IGN
    }
    if sys.stdout is None:  # closed, as by `>&-`: a command that prints fails, and any other succeeds
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    try:
        sys.exit(_run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"]))
    finally:
        for number, before in previous.items():
            signal.signal(number, before)
        logger.removeHandler(handler)


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with command.make_context("moodring", arguments) as context:
            command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return _BY_SIGNAL + signal.SIGINT
    except BrokenPipeError:
        _abandon_stdout()
        return _BY_SIGNAL + _SIGPIPE
    except typer.TyperException as error:
        usage = getattr(error, "ctx", None)
        return _fail(f"{error.format_message()} See {usage.command_path if usage else 'moodring'} --help.")
    except MoodringError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("there is not enough memory to go on")
    except OSError as error:
        _abandon_stdout()
        if error.errno == errno.EBADF:
            return _fail("standard output is closed")
        return _fail(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        )
    return 0


def _fail(message: str) -> int:
    say(f"moodring: {message}")
    return _MISTAKE


def _abandon_stdout() -> None:
    """If stdout cannot take what is left in its buffer, Python would complain again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
