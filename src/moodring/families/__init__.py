"""The registry of model families. Each is imported only when it is used."""

from importlib import import_module
from typing import Any, NamedTuple

from moodring.errors import MoodringError, needs_extra


class Family(NamedTuple):
    scorer: str  # a class in the family's `scorer` module
    extra: str = "train"  # installs whatever the family needs beyond the base


FAMILIES = {
    "fast": Family("FastScorer"),
}


def scorer_class(name: str) -> Any:
    if name not in FAMILIES:
        raise MoodringError(
            f"there is no family {name!r}: choose from {', '.join(FAMILIES)}, or upgrade moodring"
        )
    with needs_extra(FAMILIES[name].extra):
        return getattr(import_module(f"{__name__}.{name}.scorer"), FAMILIES[name].scorer)
