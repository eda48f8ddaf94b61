"""Cutting delimited text into blocks of whole rows, with quotes that Arrow will read rightly.

Left to itself, Arrow drops the quotes of `"Silent" it is not`, and lets one that never closes swallow
the rows that follow.
"""

import re
from collections.abc import Iterator
from itertools import chain

from moodring.files import limits
from moodring.files.dialect import Dialect
from moodring.files.lines import Lines, count_lines
from moodring.files.source import Source

_OPEN = rb'"[^"]*+(?:""[^"]*+)*+'
_QUOTED = _OPEN + rb'"'
_LINE = re.compile(rb"[^\r\n]*")


class Quoting:
    def __init__(self, source: Source, dialect: Dialect) -> None:
        self._source, self._dialect = source, dialect
        self._delimiter = dialect.delimiter.encode()
        self._separator = self._delimiter + b" " * dialect.padded
        mark, separator = re.escape(self._delimiter), re.escape(self._separator)
        start = (
            rb"(?:(?<![^%b\r\n])|(?<=%b))" % (mark, separator)
            if dialect.padded
            else rb"(?<![^%b\r\n])" % mark
        )
        cells = rb'(?:[^"\r\n]++|%b%b(?=[%b\r\n])|(?!%b)")*+' % (start, _QUOTED, mark, start)
        self._rows = re.compile(rb'(?:[^"]*[\r\n]|%b[\r\n])*+' % cells)
        self._unfinished = re.compile(rb'%b(?:%b"?)?\Z' % (cells, _OPEN))
        self._padding = re.compile(rb"(%b%b)|(%b) " % (start, _QUOTED, mark))
        self._loose_cell = re.compile(
            rb'%b(?:(%b)(?=%b|$)|"((?:[^"\\]|\\.)*+)"(?=%b|$)|([^%b]*))'
            % (mark + b" ?" * dialect.padded, _QUOTED, mark, mark, mark)
        )

    def rows(self, blocks: Iterator[bytes], number: int) -> Iterator[Lines]:
        """`number` is that of the first line in `blocks`."""
        rest = b""
        for block in chain(blocks, [None]):
            data = rest + (b"\n" if block is None else block)
            if len(data) > limits.RECORD_BYTES and self._rows.match(data, 0, limits.RECORD_BYTES).end() == 0:  # type: ignore[union-attr]
                raise self._source.error(
                    f"line {number}", f"{limits.RECORD_TOO_LONG}, or a quote never closes"
                )
            data, rest = self._split(data, number, is_last=block is None)
            if data:
                yield Lines(self._padding.sub(rb"\1\2", data) if self._dialect.padded else data, number)
                number += count_lines(data)

    def _split(self, data: bytes, number: int, is_last: bool) -> tuple[bytes, bytes]:
        """The whole rows at the start of `data`, mended, and what remains."""
        parts, position = [], 0
        while True:
            end = self._rows.match(data, position).end()  # type: ignore[union-attr]
            parts.append(data[position:end])
            line = _LINE.match(data, end)[0]  # type: ignore[index]
            position = end + len(line)
            if position == len(data) or (not is_last and self._unfinished.match(data, end)):
                return b"".join(parts), data[end:]
            number += count_lines(parts[-1])
            parts.append(self._requoted(line, number))

    def _requoted(self, line: bytes, number: int) -> bytes:
        """Take as text the quotes that enclose no whole cell."""
        cells = []
        for quoted, escaped, bare in self._loose_cell.findall(self._separator + line):
            if bare.startswith(b'"') and bare.count(b'"') % 2 and self._delimiter != b"\t":
                self._source.reject(f"line {number}", "a quote opens a cell and never closes it")
                return b""
            text = bare or re.sub(rb'\\(["\\])', rb"\1", escaped)
            cells.append(quoted or b'"%b"' % text.replace(b'"', b'""'))
        return self._separator.join(cells)
