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


@contextmanager
def needs_gensim() -> Iterator[None]:
    """`[train]` leaves it out where it cannot be installed, since few families need it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MoodringError(
            'Word2Vec vectors need gensim, which "moodring[train]" installs only up to Python 3.13: '
            "use such a Python, or another family"
        ) from error
