"""Compiled passes over JSON bytes: how deep they nest, and where an array's elements end."""

import numpy as np
from numpy.typing import NDArray

from moodring.compiled.jit import kernel, step

Bytes = NDArray[np.uint8]

_QUOTE, _BACKSLASH, _COMMA, _SPACE, _NEWLINE = b'"\\, \n'
# Setting one bit turns a square bracket into the matching curly one.
_CURLY, _OPEN, _CLOSE = 0x20, ord("{"), ord("}")


@step
def _string_end(data: Bytes, index: int) -> int:
    """The index of the quote that closes the string opened at `index`, or of the line's or data's end."""
    index += 1
    while index < len(data) and data[index] != _QUOTE and data[index] != _NEWLINE:
        index += 2 if data[index] == _BACKSLASH else 1
    return index


@kernel
def elements_to_lines(data: Bytes) -> tuple[int, bool]:
    """Rewrite in place the inside of an array as JSON Lines.

    Returns the length of the elements that are whole, and whether the array closes just there.
    """
    depth = whole = index = 0
    while index < len(data):
        byte = data[index]
        if byte == _QUOTE:
            index = _string_end(data, index)
        elif byte == _NEWLINE:
            data[index] = _SPACE
        elif byte | _CURLY == _OPEN:
            depth += 1
        elif byte | _CURLY == _CLOSE:
            depth -= 1
            if depth < 0:
                return index, True
            if depth == 0:
                whole = index + 1
        elif byte == _COMMA and depth == 0:
            data[index] = _NEWLINE
            whole = index + 1
        index += 1
    return whole, False


@kernel
def depth_of(line: Bytes) -> int:
    depth = deepest = index = 0
    while index < len(line):
        byte = line[index]
        if byte == _QUOTE:
            index = _string_end(line, index)
        elif byte | _CURLY == _OPEN:
            depth += 1
            deepest = max(deepest, depth)
        elif byte | _CURLY == _CLOSE:
            depth -= 1
        index += 1
    return deepest


def lines_deeper_than(data: bytes, limit: int) -> list[int]:
    """Their indices. Only a line with more than `limit` opening brackets needs a close look."""
    array = np.frombuffer(data, np.uint8)
    bounds = np.concatenate([[0], np.flatnonzero(array == _NEWLINE), [len(array)]])
    openings = np.diff(np.searchsorted(np.flatnonzero(array | _CURLY == _OPEN), bounds))
    suspects = np.flatnonzero(openings > limit).tolist()
    return [index for index in suspects if depth_of(array[bounds[index] : bounds[index + 1]]) > limit]
