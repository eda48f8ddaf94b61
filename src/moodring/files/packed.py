"""Rows of strings and times, packed as MessagePack, to columns.

msgspec packs Python's objects several times faster than Arrow converts them, and unpacking needs no
interpreter lock.
"""

from collections.abc import Sequence

import msgspec
import numpy as np
import pyarrow as pa

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import item

_REFUSED, _ARRAY, _NIL, _STRING, _FLOAT, _INSTANT = range(6)
# By a value's first byte: its kind, how many bytes follow, and which bits hold its size or its seconds.
_TAGS = np.zeros((256, 3), np.int64)
_TAGS[0x90:0xA0] = _ARRAY, 0, 0
_TAGS[0xDC:0xDE] = (_ARRAY, 2, 0), (_ARRAY, 4, 0)
_TAGS[0xC0] = _NIL, 0, 0
_TAGS[0xA0:0xC0] = _STRING, 0, 2**5 - 1
_TAGS[0xD9:0xDC] = (_STRING, 1, 2**8 - 1), (_STRING, 2, 2**16 - 1), (_STRING, 4, 2**32 - 1)
_TAGS[0xCB] = _FLOAT, 8, -1
_TAGS[[0xD6, 0xD7, 0xC7]] = (_INSTANT, 5, 2**32 - 1), (_INSTANT, 9, 2**34 - 1), (_INSTANT, 14, -1)


class Packed:
    """Rows of `width` cells: strings or None, and at most one float or datetime."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._parts: list[bytes] = []
        self._rows = self.size = 0

    def add(self, rows: Sequence[tuple[object, ...]]) -> None:
        self._parts.append(msgspec.msgpack.encode(rows))
        self._rows, self.size = self._rows + len(rows), self.size + len(self._parts[-1])

    def take(self) -> tuple[list[pa.Array], np.ndarray]:
        """Empty it. Returns each column's strings, and each row's seconds since 1970, or else NaN."""
        data, rows = b"".join(self._parts), self._rows
        self._parts, self._rows, self.size = [], 0, 0
        bounds, seconds = np.zeros(2 * rows * self._width + 1, np.int32), np.full(rows, np.nan)
        places = np.empty((self._width, rows), np.int32)
        if not _find(np.frombuffer(data, np.uint8), _TAGS, bounds, places, seconds, seconds.view(np.int64)):
            raise TypeError("a cell is not a string, a float, a datetime or None")
        # To Arrow, the bytes are a column of strings, with what lies between two cells as every other one.
        pieces = pa.Array.from_buffers(
            pa.string(), len(bounds) - 1, [None, *map(pa.py_buffer, (bounds, data))]
        )
        return [pieces.take(pa.array(column, mask=column < 0)) for column in places], seconds


@kernel
def _find(
    data: np.ndarray,
    tags: np.ndarray,
    bounds: np.ndarray,
    places: np.ndarray,
    seconds: np.ndarray,
    seconds_as_bits: np.ndarray,
) -> bool:
    at = row = column = int64(0)
    while row < len(seconds):
        number = int64(item(data, at))
        kind, following, mask = tags[number, 0], tags[number, 1], tags[number, 2]
        for place in range(at + 1, at + 1 + following):
            number = number << 8 | item(data, place)
        at, number = at + 1 + following, number & mask
        if kind == _REFUSED:
            return False
        if kind == _ARRAY:
            continue
        if kind == _FLOAT:
            seconds_as_bits[row] = number
        elif kind == _INSTANT:
            seconds[row] = number
        piece = 2 * (row * len(places) + column) + 1
        places[column, row], size = (piece, number) if kind == _STRING else (-1, 0)
        bounds[piece], bounds[piece + 1] = at, at + size
        at += size
        row, column = (row + 1, 0) if column + 1 == len(places) else (row, column + 1)
    return True
