"""The error for a user's mistakes, and the message for a missing extra."""

from collections.abc import Iterator
from contextlib import contextmanager


class MoodringError(ValueError):
    """Bad input. The message names the cause and the cure in a line or two."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into the line that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MoodringError(
            f'this needs {error.name}, which is not installed: pip install "moodring[{extra}]"'
        ) from error
