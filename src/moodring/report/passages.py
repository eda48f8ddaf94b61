"""Cutting a long message down to the part that a report quotes."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

PASSAGE = 600  # characters
_SEARCHED, _HIGHLIGHTS = 20_000, 6

Finder = Callable[[str], list[tuple[int, int]]]


class Passage(NamedTuple):
    text: str
    highlights: list[tuple[int, int]]


def around(text: str, find: Finder) -> Passage:
    """The passage that has the first of the spans that `find` gives."""
    if len(text) > PASSAGE:
        first = next((start for start, _ in find(text[:_SEARCHED])), 0)
        start = max(min(first - PASSAGE // 3, len(text) - PASSAGE), 0)
        text = whole_words(text, start, start + PASSAGE)
    return Passage(text, find(text)[:_HIGHLIGHTS])


def finder_of(words: Sequence[str]) -> Finder:
    pattern = re.compile(rf"(?<![\w@])(?:{'|'.join(map(re.escape, words))})\b", re.IGNORECASE)
    return lambda text: [found.span() for found in pattern.finditer(text)] if words else []


def whole_words(text: str, start: int, end: int) -> str:
    """With an ellipsis at each end that is cut."""
    passage = text[start:end]
    if start:
        passage = "… " + (passage.partition(" ")[2] or passage)
    if end < len(text):
        passage = (passage.rpartition(" ")[0].rstrip("…") or passage) + " …"
    return passage
