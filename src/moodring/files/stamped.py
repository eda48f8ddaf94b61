"""Text in which each message starts with a time stamp, and runs on until the next one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moodring.files import limits
from moodring.files.lines import decoded, whole_lines
from moodring.files.source import Source


class Entry(NamedTuple):
    start: re.Match[str] | None  # None for the lines above the first stamp
    body: str
    line: int


def entries(source: Source, blocks: Iterator[bytes], stamp: re.Pattern[str]) -> Iterator[list[Entry]]:
    """A live pipe's last entry is not held back. Any later lines of it make another, with the same start."""
    start, number, size = None, 1, 0
    body: list[str] = []
    for lines in whole_lines(source, blocks):
        found = []
        for index, line in enumerate(decoded(source, lines), lines.first):
            if line is not None and (match := stamp.match(line)):
                found += [Entry(start, "\n".join(body), number)] if body else []
                start, body, number, size = match, [line[match.end() :]], index, 0
            elif line or (body and line is not None):
                body.append(line)
                if (size := size + len(line) + 1) > limits.RECORD_BYTES:
                    raise source.error(f"line {index}", limits.RECORD_TOO_LONG)
        if source.is_waiting and body:
            found.append(Entry(start, "\n".join(body), number))
            body = []
        yield found
    yield [Entry(start, "\n".join(body), number)] if body else []
