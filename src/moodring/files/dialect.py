"""How a file of delimited text is laid out, judged from its first rows."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from moodring.files.columns import is_text_name
from moodring.files.header import SAMPLE_ROWS, Header, find_header, unique

DELIMITERS = ",\t;|"
# For a table of one column, whose commas are part of the text.
NO_DELIMITER = "\x1f"
_SAMPLE_BYTES = 100_000  # under the csv module's limit on a cell
_REGULAR = 0.8
_SOMEWHAT_REGULAR = 0.2


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    header: Header
    skipped_lines: int = 0  # those above the first row of data
    padded: bool = False  # a space follows each delimiter
    quoted: bool = True
    regularity: float = 1.0  # the share of sampled rows that are as wide as the header
    rows: int = 0
    spaced: bool = False  # some delimiter is followed by a space, as in prose

    @property
    def is_plainly_a_table(self) -> bool:
        """Whether the content alone sets it apart from plain lines that happen to hold commas."""
        header = self.header
        has_text_name = any(map(is_text_name, header.names))
        if len(header.names) == 1:
            return has_text_name and header.data_start == 1
        if has_text_name:
            return self.regularity >= (_REGULAR if self.padded else _SOMEWHAT_REGULAR)
        if self.regularity < _REGULAR or not self.rows:
            return False
        if self.padded:
            return header.heads_figures
        if header.names_text or header.heads_figures:
            return True
        return self.rows > 1 and (self.delimiter == "\t" or not self.spaced)


def find_dialect(head: bytes, wanted: str | None, delimiters: str = DELIMITERS) -> Dialect:
    """The delimiter that gives the likeliest table wins."""
    cut_short = len(head) > _SAMPLE_BYTES
    text = head[:_SAMPLE_BYTES].decode(errors="replace")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\r?\n?', text, re.IGNORECASE):  # Excel's own first line
        dialect = _dialect(text[declared.end() :], declared[1], wanted, cut_short)
        return replace(dialect, skipped_lines=dialect.skipped_lines + 1)
    tables = [_dialect(text, delimiter, wanted, cut_short) for delimiter in delimiters if delimiter in text]
    single = _dialect(text, NO_DELIMITER, wanted, cut_short)
    likely = [table for table in tables if _is_likely(table, single)]
    return max(likely, key=_merit, default=single)


def _merit(dialect: Dialect) -> tuple[bool, float, bool, int]:
    names = dialect.header.names
    return any(map(is_text_name, names)), dialect.regularity, not dialect.spaced, len(names)


def _is_likely(table: Dialect, single: Dialect) -> bool:
    header = table.header
    if len(header.names) < 2:
        return False
    if single.header.names_text and header.start >= single.header.data_start:
        # A name stands alone above: it is either a title, or the header of the only column.
        return any(map(is_text_name, header.names)) or (header.heads_figures and not table.spaced)
    if header.title_rows and not header.names_text:
        return header.heads_figures or (table.rows > 1 and table.regularity >= _REGULAR and not table.padded)
    return header.names_text or header.heads_figures or table.regularity >= _REGULAR or not table.spaced


def _dialect(text: str, delimiter: str, wanted: str | None, cut_short: bool) -> Dialect:
    quoted = not (delimiter == "\t" and _has_bare_quotes(text))
    lines = io.StringIO(text, newline="").readlines()
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    numbered = [(row, reader.line_num) for row in islice(reader, SAMPLE_ROWS)] or [([""], 1)]
    if cut_short and 2 < len(numbered) < SAMPLE_ROWS:
        numbered.pop()
    rows, ends = [row for row, _ in numbered], [0] + [end for _, end in numbered]
    header = find_header(rows, wanted)
    data = [row for row in rows[header.data_start :] if any(map(str.strip, row))]
    header = _widened(header, data)
    top = "".join(lines[ends[header.start] :][:1])
    padded = 0 < top.count(delimiter) == top.rstrip("\r\n").count(delimiter + " ")
    unquoted = re.sub(r'"[^"]*"', '""', "".join(lines[ends[header.data_start] : ends[-1]]))
    return Dialect(
        delimiter,
        header,
        skipped_lines=ends[header.data_start],
        padded=padded and not re.search(f'{re.escape(delimiter)}[^ "\r\n{re.escape(delimiter)}]', unquoted),
        quoted=quoted,
        regularity=sum(len(row) == len(header.names) for row in data) / len(data) if data else 1.0,
        rows=len(data),
        spaced=delimiter + " " in unquoted,
    )


def _widened(header: Header, data: list[list[str]]) -> Header:
    """Allow for rows that end in a delimiter when the header does not."""
    width = Counter(map(len, data)).most_common(1)[0][0] if data else 0
    extra = width - len(header.names)
    if extra <= 0 or any(cell.strip() for row in data for cell in row[len(header.names) :]):
        return header
    return replace(header, names=unique([*header.names, *[""] * extra]))


def _has_bare_quotes(text: str) -> bool:
    """Many TSV files never quote: each line is a row, and a cell may start with a quote that never closes."""
    lines = [line for line in text.split("\n")[:-1] if line.strip()]
    cells = [cell for line in lines for cell in line.rstrip("\r").split("\t") if cell.startswith('"')]
    same_width = len({line.count("\t") for line in lines}) == 1
    return same_width and not all(re.fullmatch(r'"(?:[^"]|"")*+"', cell) for cell in cells)
