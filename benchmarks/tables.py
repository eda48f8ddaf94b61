"""Figures as a Markdown table, and tables into their places in a docs page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"
_SLOT = re.compile(r"(<!-- table: ([\w-]+) -->\n)(.*?)\n?(<!-- end -->)", re.DOTALL)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A whole number is a count, and any other number a share, shown out of 100."""
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def filled(page: str, tables: Mapping[str, str]) -> str:
    """Put each table between the comments that name it, and leave the others as they are."""
    return _SLOT.sub(lambda slot: f"{slot[1]}{tables.get(slot[2], slot[3])}\n{slot[4]}", page)


def rows_of(page: str, name: str) -> list[list[str]]:
    """The cells below the head of a table that `filled` put in a page."""
    (lines,) = (slot[3].splitlines() for slot in _SLOT.finditer(page) if slot[2] == name)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{100 * value:.1f}"
