"""Compiled passes over JSON bytes: how deep they nest, and where an array's elements end.

They take 64 bytes at a time, and hold a set of places among them as the bits of one number.
"""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import intrinsic, item, load

Bytes = NDArray[np.uint8]

_SPAN = 64
_QUOTE, _BACKSLASH, _COMMA, _SPACE, _NEWLINE = b'"\\, \n'
# Setting one bit turns a square bracket into the matching curly one.
_CURLY, _OPEN, _CLOSE = 0x20, ord("{"), ord("}")


def depth_of(data: bytes) -> int:
    """No line of `data` nests deeper than this."""
    return _depth_of(np.frombuffer(data.ljust(_SPAN), np.uint8))


def elements_to_lines(data: bytearray) -> tuple[int, bool, int]:
    """Rewrite in place the inside of an array as JSON Lines.

    Returns the length of the elements that are whole, whether the array closes just there, and their depth.
    """
    if len(data) >= _SPAN:
        return _elements_to_lines(np.frombuffer(data, np.uint8))
    padded = data.ljust(_SPAN)
    found = elements_to_lines(padded)
    data[:] = padded[: len(data)]
    return found


@intrinsic
def _places(_: Any, mask: Any, skipped: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.lshr(builder.bitcast(args[0], args[1].type), args[1])

    return types.int64(mask, types.int64), emit


@intrinsic
def _lowest(_: Any, places: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], cgutils.false_bit)


@step
def _span(data: Bytes, index: int, in_string: int) -> tuple[int, int, int, int, int]:
    """The brackets, commas and line feeds from `index` on that lie in no string.

    Then the next span's `index` and `in_string`, which is -1 or 0. A string ends with its line at the latest.
    """
    start = min(index, len(data) - _SPAN)
    span, skipped = load(data, start, _SPAN), index - start
    quotes, newlines = _places(span == _QUOTE, skipped), _places(span == _NEWLINE, skipped)
    backslashes, curly = _places(span == _BACKSLASH, skipped), span | _CURLY
    inside = quotes
    for power in range(6):
        inside ^= inside << (1 << power)
    inside ^= in_string
    # Counting quotes goes wrong past one of these, so the span ends there.
    stops = inside & (newlines | backslashes & ((quotes | newlines | backslashes) >> 1 | -(1 << 63)))
    outside = ~inside & ~stops & (stops - 1)
    if stops:
        in_string = -(backslashes >> _lowest(stops) & 1)
        index += _lowest(stops) + 1 - in_string
    else:
        index, in_string = index + _SPAN, inside >> 63
    brackets = _places((curly == _OPEN) | (curly == _CLOSE), skipped)
    return (
        brackets & outside,
        _places(span == _COMMA, skipped) & outside,
        newlines & outside,
        index,
        in_string,
    )


@step
def _nesting(bracket: int) -> int:
    return 1 if bracket | _CURLY == _OPEN else -1


@kernel
def _depth_of(data: Bytes) -> int:
    depth = deepest = index = in_string = int64(0)
    while index < len(data):
        start = index
        brackets, _, _, index, in_string = _span(data, start, in_string)
        while brackets:
            depth = max(depth + _nesting(item(data, start + _lowest(brackets))), 0)
            deepest = max(deepest, depth)
            brackets &= brackets - 1
    return deepest


@kernel
def _elements_to_lines(data: Bytes) -> tuple[int, bool, int]:
    depth = deepest = whole = index = in_string = int64(0)
    while index < len(data):
        start = index
        brackets, commas, newlines, index, in_string = _span(data, start, in_string)
        while newlines:
            data[start + _lowest(newlines)] = _SPACE
            newlines &= newlines - 1
        while marks := (brackets if depth else brackets | commas):
            at = start + _lowest(marks)
            later = marks ^ -marks
            brackets, commas = brackets & later, commas & later
            if item(data, at) == _COMMA:
                data[at] = _NEWLINE
            else:
                depth += _nesting(item(data, at))
                deepest = max(deepest, depth)
            if depth < 0:
                return at, True, deepest
            if depth == 0:
                whole = at + 1
    return whole, False, deepest
