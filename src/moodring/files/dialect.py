"""How a file of delimited text is laid out, judged from its first rows."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from moodring.files import limits
from moodring.files.columns import unique
from moodring.files.header import SAMPLE_ROWS, Header, find_header
from moodring.files.options import ReadOptions

# For a table of one column, whose commas are part of the text.
NO_DELIMITER = "\x1f"
_REGULAR = 0.8
_SOMEWHAT_REGULAR = 0.2

csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))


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
    def may_be_a_table(self) -> bool:
        is_prose = self.spaced and self.delimiter != "\t"
        return (
            self.delimiter != NO_DELIMITER and self.regularity >= _REGULAR and self.rows > 1 and not is_prose
        )

    @property
    def is_plainly_a_table(self) -> bool:
        """Whether the content alone sets it apart from plain lines that happen to hold commas."""
        header = self.header
        if len(header.names) == 1:
            return header.names_text and header.data_start == 1
        if header.names_text:
            return self.regularity >= (_REGULAR if self.padded else _SOMEWHAT_REGULAR)
        if header.is_likely and self.rows and self.regularity >= _REGULAR:
            return header.has_figures or not self.padded
        return self.may_be_a_table and (header.has_figures or self.delimiter == "\t")


def find_dialect(head: bytes, options: ReadOptions) -> Dialect:
    """The delimiter that gives the likeliest table wins."""
    text = head.decode(errors="replace")
    if declared := re.match(r'"?sep=([,;\t|:^~ ])"?[,;\t]*\r?\n?', text, re.IGNORECASE):  # Excel's first line
        dialect = _dialect(text[declared.end() :], declared[1], options)
        return replace(dialect, skipped_lines=dialect.skipped_lines + 1)
    delimiters = "\t" if options.format == "tsv" else ",\t;|"
    tables = [_dialect(text, delimiter, options) for delimiter in delimiters if delimiter in text]
    single = _dialect(text, NO_DELIMITER, options)
    return max((table for table in tables if _is_likely(table, single)), key=_merit, default=single)


def _merit(dialect: Dialect) -> tuple[bool, float, bool, int]:
    return dialect.header.names_text, dialect.regularity, not dialect.spaced, len(dialect.header.names)


def _is_likely(table: Dialect, single: Dialect) -> bool:
    header = table.header
    if len(header.names) < 2:
        return False
    if single.header.is_likely and header.start >= single.header.data_start:
        # A name stands alone above: it is either a title, or the header of the only column.
        return header.names_text or (header.is_likely and header.has_figures and not table.spaced)
    if header.title_rows and not header.is_likely:
        return table.rows > 1 and table.regularity >= _REGULAR and not table.padded
    return header.is_likely or table.regularity >= _REGULAR or not table.spaced


def _dialect(text: str, delimiter: str, options: ReadOptions) -> Dialect:
    lines = list(islice(io.StringIO(text, newline=""), 10 * SAMPLE_ROWS))
    quoted = not (delimiter == "\t" and _has_bare_quotes(lines[:-1] if len(lines) > SAMPLE_ROWS else lines))
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    numbered = [(row or [""], reader.line_num) for row in islice(reader, SAMPLE_ROWS)] or [([""], 1)]
    if 2 < len(numbered) < SAMPLE_ROWS and len(text) > limits.BLOCK_BYTES // 4:
        numbered.pop()  # it may be cut short
    rows, ends = [row for row, _ in numbered], [0] + [end for _, end in numbered]
    header = find_header(rows, options)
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


def _has_bare_quotes(lines: list[str]) -> bool:
    """Many TSV files never quote: each line is a row, and a cell may start with a quote that never closes."""
    rows = [line.rstrip("\r\n").split("\t") for line in lines if line.strip() and line[-1] in "\r\n"]
    cells = [cell for row in rows for cell in row if cell.startswith('"')]
    return len(set(map(len, rows))) == 1 and not all(re.fullmatch(r'"(?:[^"]|"")*+"', c) for c in cells)
