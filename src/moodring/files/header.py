"""Finding a table's header among its first rows, under any title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from moodring.files.columns import ends_in_text_name, folded, is_text_name

Rows = Sequence[Sequence[str]]

SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_FIGURE = re.compile(r"[-+$€£]?\d[\d\s.,:/+TZ%-]*")


@dataclass(frozen=True)
class Header:
    names: list[str]
    start: int = 0  # the index of the table's first row, which is the header if there is one
    data_start: int = 0
    title_rows: int = 0  # those above the table that are not blank
    # How sure it is that these are names: one is a usual name for messages, or they head figures.
    names_text: bool = False
    heads_figures: bool = False


def find_header(rows: Rows, wanted: str | None) -> Header:
    """`wanted` is the column that the user asked for, if any. A table with no header gets numbered names."""
    rows = [[cell.strip() for cell in row] for row in rows]
    index = _header_index(rows, wanted)
    row, below = rows[index], rows[index + 1 :]
    names_text = any(_names_text(cell, wanted) for cell in row)
    if names_text or not _is_data(row, below):
        titles = sum(map(any, rows[:index]))
        return Header(unique(row), index, index + 1, titles, names_text, _heads_figures(row, below))
    # Rows of data with empty cells may lie above the first full one.
    start = next(i for i in range(index + 1) if len(rows[i]) == len(row) and _is_data(rows[i], below))
    return Header([f"column_{n + 1}" for n in range(len(row))], start, start, sum(map(any, rows[:start])))


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"(?:column_\d+)?", name))


def unique(names: Sequence[str]) -> list[str]:
    """Number the names that repeat, so that no column hides another."""
    taken = set(names)
    result: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        if name in result:
            name = f"{name or 'column'}_{position}"
            while name in taken:
                name += "_"
            taken.add(name)
        result[name] = None
    return list(result)


def _names_text(cell: str, wanted: str | None) -> bool:
    if wanted is not None and folded(cell) == folded(wanted):
        return True
    return ends_in_text_name(cell) and cell[-1].isalnum()


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _header_index(rows: Rows, wanted: str | None) -> int:
    """The first row that is about as full as the data, unless a later one is plainly the names."""
    counts = sorted(count for count in map(_filled, rows) if count)
    usual = counts[len(counts) // 2] if counts else 0
    if len(counts) > 1 and usual == 1 and counts[-1] > 1:
        usual = 2
    top = range(min(len(rows), _TITLE_ROWS))
    # pandas and R leave the name of the first column empty.
    full = next((i for i in top if _filled(rows[i]) and _filled(rows[i]) + (not rows[i][0]) >= usual), 0)
    for index in top:
        row = rows[index]
        named = [cell for cell in row if is_text_name(cell) or (wanted and folded(cell) == folded(wanted))]
        if not named or (index < full and _filled(row) < min(usual, 2)):
            continue
        if index <= full or _is_plainly_names(rows, index):
            return index
    return full


def _is_plainly_names(rows: Rows, index: int) -> bool:
    row, above, below = rows[index], rows[:index], rows[index + 1 :]
    if _is_data(row, below) or _filled(row) < max(map(_filled, above)):
        return False
    return _heads_figures(row, below) or not _filled(above[-1]) or _filled(row) > max(map(_filled, above))


def _column(rows: Rows, position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and row[position]]


def _holds_figures(cells: list[str]) -> bool:
    return 2 * sum(bool(_FIGURE.fullmatch(cell)) for cell in cells) > len(cells)


def _heads_figures(row: Sequence[str], below: Rows) -> bool:
    return any(cell and _holds_figures(_column(below, position)) for position, cell in enumerate(row))


def _is_data(row: Sequence[str], below: Rows) -> bool:
    """Whether a row is like those below it: figures above figures, or a value that comes again."""
    cells = [(cell, _column(below, position)) for position, cell in enumerate(row) if cell]
    if len(cells) == 1 and all(_filled(other) <= 1 for other in below):
        return " " in cells[0][0]
    figures = [bool(_FIGURE.fullmatch(cell)) for cell, column in cells if _holds_figures(column)]
    if figures:
        return any(figures)
    return any(cell in column for cell, column in cells) and not any(
        list(row) == list(other) for other in below
    )
