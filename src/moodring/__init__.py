"""Sentiment, emotions, abuse and emoji for short messages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moodring.errors import MoodringError as MoodringError
    from moodring.files import read as read

# Imported on first use, so that `moodring --help` loads neither Numba nor Arrow.
_HOMES = {
    "MoodringError": "moodring.errors",
    "read": "moodring.files",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'moodring' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
