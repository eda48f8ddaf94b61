"""A file's text in blocks of whole lines, each block knowing where it starts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from moodring.files import limits
from moodring.files.decoding import ENCODING_HINT
from moodring.files.source import Source

NOT_UTF8 = f"it has bytes that are not UTF-8 (if the whole file has, {ENCODING_HINT})"


@dataclass(frozen=True)
class Lines:
    data: bytes
    first: int  # the number of the first line
    unit: str = "line"
    depth: int | None = None  # of JSON, if it is known that no line nests deeper

    def place(self, index: int) -> str:
        return f"{self.unit} {self.first + index}"


def count_lines(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))) or data.count(b"\r")


def whole_lines(source: Source, blocks: Iterator[bytes]) -> Iterator[Lines]:
    """Every line ends in a line feed, whichever system wrote it."""
    rest, number = b"", 1
    for block in blocks:
        cut = block.rfind(b"\n") + 1
        # A final return may be the first half of a Windows line end.
        cut = max(cut, block.rfind(b"\r", cut, -1) + 1)
        if cut or (block and rest.endswith(b"\r")):
            data, rest = _with_line_feeds(rest + memoryview(block)[:cut]), block[cut:]
        else:
            data, rest = b"", rest + block
        if max(len(rest), data.find(b"\n")) > limits.RECORD_BYTES:
            raise source.error(f"line {number}", limits.RECORD_TOO_LONG)
        if data:
            yield Lines(data, number)
            number += count_lines(data)
    if rest:
        yield Lines(rest.removesuffix(b"\r") + b"\n", number)


def _with_line_feeds(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def decoded(source: Source, lines: Lines) -> list[str | None]:
    """Each line as text; None for one that was rejected."""
    try:
        return list(lines.data.decode().split("\n")[:-1])
    except UnicodeDecodeError:
        return [_line(source, lines, *numbered) for numbered in enumerate(lines.data.split(b"\n")[:-1])]


def _line(source: Source, lines: Lines, index: int, line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        source.reject(lines.place(index), NOT_UTF8)
        return None
