"""Finding a table's header among its first rows, under any title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from moodring.errors import MoodringError
from moodring.files.columns import PROSE_WORDS, folded, is_text_name, is_usual_name, mean_words, unique
from moodring.files.options import ReadOptions
from moodring.files.source import Source
from moodring.files.wording import counted, listing

Rows = Sequence[Sequence[str]]

SAMPLE_ROWS = 200
_TITLE_ROWS, _FULL_TITLE_ROWS = 30, 8
_ROWS_WEIGHED, _REPEATS = 30, 10
_FIGURE = re.compile(r"[-+$€£]?\d[\d\s.,:/+TZ%-]*(?:[AP]M|UTC)?")
_NO_VALUE = re.compile(r"(?i)n/?a|nan|null|none|unknown|\W*")
_CODE_NAME = re.compile(r"[a-z]{2,}(?:[_.][a-z]+|[A-Z][a-z]+)+")
# How strongly a cell suggests that its row is the header. The same amount below zero suggests data.
_HINT, _SIGN, _PROOF = 1, 2, 100


@dataclass(frozen=True)
class Header:
    names: list[str]
    start: int = 0  # the index of the table's first row, which is the header if there is one
    data_start: int = 0
    title_rows: int = 0  # those above the table that are not blank
    first_row: Sequence[str] = ()
    evidence: int = _PROOF  # above zero for a header, and below it for none
    has_figures: bool = False

    @property
    def names_text(self) -> bool:
        """Whether it names a column of messages as only a header would."""
        return self.evidence > _PROOF // 2

    @property
    def is_likely(self) -> bool:
        return self.evidence >= _SIGN

    def announce(self, source: Source) -> None:
        """Say what was guessed, or ask where the rows cannot tell."""
        row = listing(self.first_row[:5])
        if self.title_rows:
            source.note(f"Left out {counted(self.title_rows, 'row')} above the table in {source.name}")
        if source.options.header is not None or (self.names_text and self.names[1:]):
            return
        if not self.evidence:
            raise MoodringError(
                f"{source.name} starts with {row}, which may be a header or a message: "
                "give --header or --no-header"
            )
        if self.evidence < 0:
            source.note(f"{source.name} seems to have no header. If {row} is one, give --header")
        elif self.names != ["text"]:
            source.note(f"Took {row} for the header of {source.name}. If it is not, give --no-header")


def find_header(rows: Rows, options: ReadOptions) -> Header:
    """A table with no header gets numbered names."""
    rows = [[cell.strip() for cell in row] for row in rows]
    index = _first_full_row(rows)
    if options.header is not False:
        index = _named_row(rows, index, options.column)
    row, below = rows[index], rows[index + 1 :]
    evidence = _evidence(row, below, options.column)
    if options.header is not None:
        evidence = max(evidence, _SIGN) if options.header else min(evidence, -_SIGN)
    has_figures = any(_holds_figures(_column(rows, position)) for position in range(len(row)))
    names, data_start = unique(row), index + 1
    if evidence < 0:  # rows of data with empty cells may lie above the first full one
        names = [f"column_{number + 1}" for number in range(len(row))]
        index = data_start = next(
            (i for i in range(index) if len(rows[i]) == len(row) and any(rows[i])), index
        )
    return Header(names, index, data_start, sum(map(any, rows[:index])), row, evidence, has_figures)


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"(?:column_\d+)?", name))


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _first_full_row(rows: Rows) -> int:
    counts = sorted(count for count in map(_filled, rows) if count) or [0]
    usual = max(counts[len(counts) // 2], min(counts[-1], 2))
    # pandas and R leave the name of the first column empty.
    full = (i for i, row in enumerate(rows) if any(row) and _filled(row) + (not row[0]) >= usual)
    return next(full, 0)


def _named_row(rows: Rows, full: int, wanted: str | None) -> int:
    """The first full row, unless one near it is plainly the names."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        if index == full and _evidence(row, rows[index + 1 :], wanted) > _PROOF // 2:
            break
        usual = sum(is_usual_name(cell) or _is_wanted(cell, wanted) for cell in row)
        if index == full or not usual or _filled(row) < min(_filled(rows[full]), 2):
            continue
        if _evidence(row, rows[index + 1 :], wanted) < (_SIGN if usual > 1 else _PROOF // 2):
            continue
        # Under a full row, names stand apart from it: wider, or below a gap, and with no data in between.
        above = [
            other for other in rows[:index] if _filled(other) + (not other[0]) >= _filled(row) and any(other)
        ]
        is_apart = len(above) <= _FULL_TITLE_ROWS and (
            2 * usual > _filled(row) > 1 or not any(rows[index - 1])
        )
        if not above or (is_apart and all(_evidence(o, rows[index + 1 :], None) > -_SIGN for o in above)):
            return index
    return full


def _is_wanted(cell: str, wanted: str | None) -> bool:
    return wanted is not None and folded(cell) == folded(wanted)


def _column(rows: Rows, position: int) -> list[str]:
    return [row[position] for row in rows[:_ROWS_WEIGHED] if position < len(row) and row[position]]


def _holds_figures(cells: list[str]) -> bool:
    return 2 * sum(bool(_FIGURE.fullmatch(cell)) for cell in cells) > len(cells)


def _evidence(row: Sequence[str], below: Rows, wanted: str | None) -> int:
    below = [other for other in below[:_ROWS_WEIGHED] if other != row]  # joined files repeat their header
    columns = [_column(below, position) for position in range(len(row))]
    words = [mean_words(column) or 0 for column in columns]
    most, total = max(words, default=0), 0
    # Beside a figure, `Text` or `Comment` above other single words is one of a column's values.
    enough = PROSE_WORDS if any(map(_FIGURE.fullmatch, row)) else min(most, PROSE_WORDS)
    for cell, column, mean in zip(row, columns, words, strict=True):
        if _is_wanted(cell, wanted) or (is_text_name(cell) and mean >= enough):
            total += _PROOF
        elif _NO_VALUE.fullmatch(cell):
            continue
        elif _holds_figures(column):
            total += -_SIGN if _FIGURE.fullmatch(cell) else _SIGN + _HINT * is_usual_name(cell)
        elif cell in column or _FIGURE.fullmatch(cell) or re.match(r"\S*@\w|https?://", cell):
            total -= _SIGN
        elif is_usual_name(cell) or (mean >= PROSE_WORDS and _CODE_NAME.fullmatch(cell)):
            total += _SIGN
        elif (
            0 < len(set(column)) * _REPEATS <= len(column) and mean < PROSE_WORDS
        ):  # labels, of which it is none
            total += _HINT
        elif len(row) == 1:
            total -= _HINT * (not cell.isidentifier())
        elif len(cell.split()) >= PROSE_WORDS and not cell.endswith(("?", ":")):
            total -= _HINT
    return total
