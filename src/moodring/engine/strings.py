"""Writing a column of labels straight into Arrow's buffers."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import item, load, store

_RUN = 16


class Choices:
    """The strings that a column may hold."""

    def __init__(self, strings: Sequence[str]) -> None:
        raws = [string.encode() for string in strings]
        self._sizes = np.array([len(raw) for raw in raws], np.int32)
        width = int(self._sizes.max()) + _RUN
        self._spellings = np.array([list(raw.ljust(width)) for raw in raws], np.uint8)

    def column(self, choices: np.ndarray, valid: pa.Buffer | None) -> pa.Array:
        data = np.empty(len(choices) * self._spellings.shape[1], np.uint8)
        offsets = np.empty(len(choices) + 1, np.int32)
        size = _spell(self._spellings, self._sizes, choices, data, offsets)
        buffers = [valid, pa.py_buffer(offsets), pa.py_buffer(data[:size].tobytes())]
        return pa.Array.from_buffers(pa.string(), len(choices), buffers)


@kernel
def _spell(
    spellings: np.ndarray, sizes: np.ndarray, choices: np.ndarray, data: np.ndarray, offsets: np.ndarray
) -> int:
    size = offsets[0] = int64(0)
    for row in range(len(choices)):
        choice = item(choices, row)
        for at in range(0, item(sizes, choice), _RUN):
            store(data, size + at, load(spellings, choice * spellings.shape[1] + at, _RUN))
        size += item(sizes, choice)
        offsets[row + 1] = size
    return size
