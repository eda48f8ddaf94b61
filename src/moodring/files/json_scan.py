"""One compiled pass over JSON bytes, which finds how deep they nest and where an array's elements end."""

import numpy as np

from moodring.compiled.jit import kernel

_QUOTE, _BACKSLASH, _COMMA, _SPACE, _NEWLINE = b'"\\, \n'
# Setting one bit turns a square bracket into the matching curly one.
_CURLY, _OPEN, _CLOSE = 0x20, ord("{"), ord("}")


def depth_of(data: bytes) -> int:
    """No line of `data` nests deeper than this."""
    return _scan(np.frombuffer(bytearray(data), np.uint8), False)[2]


def elements_to_lines(data: bytearray) -> tuple[int, bool, int]:
    """Rewrite in place the inside of an array as JSON Lines.

    Returns the length of the elements that are whole, whether the array closes just there, and their depth.
    """
    return _scan(np.frombuffer(data, np.uint8), True)


@kernel
def _scan(data: np.ndarray, in_array: bool) -> tuple[int, bool, int]:
    depth = deepest = whole = 0
    in_string = is_escaped = False
    for at in range(len(data)):
        byte = data[at]
        if byte == _NEWLINE:  # a string ends with its line at the latest
            data[at], in_string, is_escaped = _SPACE, False, False
        elif in_string:
            in_string, is_escaped = is_escaped or byte != _QUOTE, byte == _BACKSLASH and not is_escaped
        elif byte == _QUOTE:
            in_string = True
        elif byte | _CURLY == _OPEN:
            depth += 1
            deepest = max(deepest, depth)
        elif byte | _CURLY == _CLOSE:
            if in_array and depth == 0:
                return at, True, deepest
            depth = max(depth - 1, 0)
            whole = whole if depth else at + 1
        elif byte == _COMMA and depth == 0:
            data[at], whole = _NEWLINE, at + 1
    return whole, False, deepest
