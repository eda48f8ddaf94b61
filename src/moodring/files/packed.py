"""Rows of strings and times, packed as MessagePack, to columns.

msgspec packs Python's objects several times faster than Arrow converts them, and unpacking needs no
interpreter lock.
"""

import numpy as np
import pyarrow as pa

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import item, load, store

_RUN = 32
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


def unpacked(packed: list[bytes], rows: int, width: int) -> tuple[list[pa.Array], np.ndarray]:
    """The strings of each column, and each row's one float or instant as seconds since 1970, else NaN."""
    data = np.frombuffer(b"".join([*packed, bytes(_RUN)]), np.uint8)
    room = np.frombuffer(pa.allocate_buffer(width * len(data)), np.uint8).reshape(width, -1)
    offsets, is_string = np.zeros((width, rows + 1), np.int32), np.empty((width, rows), np.bool_)
    seconds = np.full(rows, np.nan)
    if not _unpack(data, _TAGS, room, offsets, is_string, seconds, seconds.view(np.int64)):
        raise TypeError("a cell is not a string, a float, a datetime or None")
    valid = np.packbits(is_string, axis=1, bitorder="little")
    strings = [column[:size].tobytes() for column, size in zip(room, offsets[:, -1], strict=True)]
    buffers = ([*map(pa.py_buffer, column)] for column in zip(valid, offsets, strings, strict=True))
    return [pa.Array.from_buffers(pa.string(), rows, column) for column in buffers], seconds


@kernel
def _unpack(
    data: np.ndarray,
    tags: np.ndarray,
    room: np.ndarray,
    offsets: np.ndarray,
    is_string: np.ndarray,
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
        size, start = number if kind == _STRING else 0, offsets[column, row]
        for done in range(0, size, _RUN):
            store(room[column], start + done, load(data, at + done, _RUN))
        offsets[column, row + 1], is_string[column, row] = start + size, kind == _STRING
        at += size
        row, column = (row + 1, 0) if column + 1 == len(room) else (row, column + 1)
    return True
