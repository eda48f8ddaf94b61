"""Reading the labels that a user gives."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from moodring.errors import MoodringError
from moodring.model.inputs import is_missing

_SEVERAL = (list, tuple, set, frozenset, np.ndarray)
_WHOLE_NUMBER = re.compile(r"\A([+-]?\d+)[.,]0{1,2}\Z")  # more zeros may be thousands


def as_list(column: Iterable[Any], what: str) -> list[Any]:
    """The values of a list, or of a NumPy, pandas, Polars or Arrow column."""
    if isinstance(column, str | bytes):
        raise TypeError(f"{what} must be a list or a column, not one string")
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def read_labels(labels: Iterable[Any], texts: int) -> tuple[list[tuple[str, ...]], bool]:
    """Each text's labels as trimmed strings, and whether they came as lists."""
    values = as_list(labels, "labels")
    if len(values) != texts:
        raise MoodringError(f"there are {texts:,} texts but {len(values):,} labels")
    if not values:
        raise MoodringError("there are no labelled texts")
    several = {kind for kind in set(map(type, values)) if issubclass(kind, _SEVERAL)}
    named = lru_cache(None, typed=True)(lambda *row: tuple(map(_name, row)))  # True and 1 are two labels
    try:
        rows = [named(*value) if type(value) in several else named(value) for value in values]
    except TypeError as error:
        raise MoodringError(f"each label must be text or a number ({error})") from None
    if any("" in row for row in set(rows)):
        blank = [number for number, row in enumerate(rows, 1) if "" in row]
        raise MoodringError(
            f"{len(blank):,} of {len(rows):,} texts have a blank label, the first in data row {blank[0]:,}: "
            "label them or remove them"
        )
    return rows, bool(several)


def fold(label: str) -> str:
    """Labels that differ only in case, spacing or an emoji's variation selector are one, as are 5 and 5.0."""
    return _WHOLE_NUMBER.sub(r"\1", " ".join(label.replace("\ufe0f", "").casefold().split()))


def _name(value: object) -> str:
    if isinstance(value, float | np.floating) and value.is_integer():  # from a column that once had a gap
        return str(int(value))
    return "" if is_missing(value) else str(value).strip()
