"""Looking at, and writing out, the bytes of a string column all at once."""

from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def all_bytes(strings: pa.Array) -> memoryview:
    """Every value, one after another, with no copy."""
    _, offsets, data = strings.buffers()
    if not len(strings) or data is None:
        return memoryview(b"")
    bounds = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset)
    return memoryview(data)[bounds[0] : bounds[-1]]


def write_joined(stream: IO[bytes], parts: list[pa.Array | str]) -> None:
    """Write each row's parts one after another. A null is written as nothing."""
    data = all_bytes(pc.binary_join_element_wise(*parts, "", null_handling="replace"))
    while data:  # an unbuffered stdout may take only a part, and fails only when it is offered the rest
        data = data[stream.write(data) :]
