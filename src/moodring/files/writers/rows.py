"""Columns of text as the lines of a file, quoted and escaped in one compiled pass."""

from collections.abc import Mapping, Sequence
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import first, item, load, store

# How a cell is written. MARKED is TEXT after an apostrophe. FLOAT keeps a point, and has no NaN or infinity.
NULL, BARE, FLOAT, TEXT, MARKED = range(5)

_RUN = 32
_LONGEST_ESCAPE = 8
_QUOTE, _APOSTROPHE, _SPACE, _POINT, _ZERO, _NINE, _MINUS = b"\"' .09-"
_PADDING = " " * _RUN  # so that the last string too can be read in runs


class Cells:
    """String columns laid end to end, with a style for each cell."""

    def __init__(self, columns: Sequence[pa.Array], styles: Sequence[int]) -> None:
        self.shape = len(columns), len(columns[0])
        self.text = pa.concat_arrays([*columns, pa.array([_PADDING])])
        self.data, self.offsets = _buffers(self.text)
        self.styles = np.repeat(np.array(styles, np.uint8), self.shape[1])
        if self.text.null_count:
            valid = np.frombuffer(self.text.buffers()[0], np.uint8)
            self.styles *= np.unpackbits(valid, count=len(self.styles), bitorder="little")


class _Rules(NamedTuple):
    escapes: np.ndarray  # uint8 [128 * _LONGEST_ESCAPE]
    escape_sizes: np.ndarray  # uint8 [128]; 0 where a character needs none
    special: int
    always_quoted: bool


class Syntax:
    def __init__(
        self, joints: Sequence[str], null: str, special: str, escapes: Mapping[str, str], always_quoted: bool
    ) -> None:
        """`joints` go before, between and after a row's cells. Text that needs an escape is put in quotes.

        Besides the quote and control codes, only the character `special` may have one.
        """
        self._joints = _buffers(pa.array([*joints, null, _PADDING]))
        self._row_bytes = len("".join(joints).encode()) + len(joints) * (len(null) + len('"\'"'))
        spelled = [escapes.get(chr(code), chr(code)).encode() for code in range(128)]
        self._growth = max(map(len, spelled))
        self._rules = _Rules(
            np.array(spelled, f"S{_LONGEST_ESCAPE}").view(np.uint8),
            np.array([len(escapes.get(chr(code), "")) for code in range(128)], np.uint8),
            ord(special),
            always_quoted,
        )

    def write(self, stream: IO[bytes], cells: Cells) -> None:
        room = pa.allocate_buffer(self._growth * len(cells.data) + self._row_bytes * cells.shape[1] + _RUN)
        lines = np.frombuffer(room, np.uint8)
        size = _join(lines, cells.data, cells.offsets, cells.styles, *cells.shape, *self._joints, self._rules)
        data = memoryview(room)[:size]
        while data:  # an unbuffered stdout may take only a part, and fails only when it is offered the rest
            data = data[stream.write(data) :]


def _buffers(text: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    _, offsets, data = text.buffers()
    return np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int32, len(text) + 1)


@step
def _copy(lines: np.ndarray, at: int, data: np.ndarray, offsets: np.ndarray, index: int) -> int:
    start, end = int64(item(offsets, index)), int64(item(offsets, index + 1))
    while True:
        store(lines, at, load(data, start, _RUN))
        if end - start <= _RUN:
            return at + end - start
        at, start = at + _RUN, start + _RUN


@step
def _is_whole(data: np.ndarray, start: int, end: int) -> bool:
    start += item(data, start) == _MINUS
    while start < end and _ZERO <= item(data, start) <= _NINE:
        start += 1
    return start == end


@step
def _text(
    lines: np.ndarray, opening: int, data: np.ndarray, start: int, end: int, is_marked: bool, rules: _Rules
) -> int:
    is_quoted = rules.always_quoted
    while True:
        lines[opening], lines[opening + is_quoted] = _QUOTE, _APOSTROPHE
        at, index = opening + is_quoted + is_marked, start
        while index < end:
            run = load(data, index, _RUN)
            store(lines, at, run)
            plain = min(first((run < _SPACE) | (run == _QUOTE) | (run == rules.special)), end - index)
            at, index = at + plain, index + plain
            if plain < _RUN and index < end:
                size = item(rules.escape_sizes, item(data, index))
                if size and not is_quoted:
                    break
                store(lines, at, load(rules.escapes, _LONGEST_ESCAPE * item(data, index), _LONGEST_ESCAPE))
                at, index = at + max(size, 1), index + 1
        if index == end:
            lines[at] = _QUOTE
            return at + is_quoted
        is_quoted = True


@kernel
def _join(
    lines: np.ndarray,
    data: np.ndarray,
    offsets: np.ndarray,
    styles: np.ndarray,
    columns: int,
    rows: int,
    joints: np.ndarray,
    joint_offsets: np.ndarray,
    rules: _Rules,
) -> int:
    at = int64(0)
    for row in range(rows):
        for column in range(columns):
            at = _copy(lines, at, joints, joint_offsets, column)
            cell = column * rows + row
            style, start, end = item(styles, cell), int64(item(offsets, cell)), int64(item(offsets, cell + 1))
            if style == NULL or (style == FLOAT and item(data, end - 1) > _NINE):
                at = _copy(lines, at, joints, joint_offsets, columns + 1)
            elif style < TEXT:
                at = _copy(lines, at, data, offsets, cell)
                if style == FLOAT and _is_whole(data, start, end):
                    lines[at], lines[at + 1] = _POINT, _ZERO
                    at += 2
            else:
                at = _text(lines, at, data, start, end, style == MARKED, rules)
        at = _copy(lines, at, joints, joint_offsets, columns)
    return at
