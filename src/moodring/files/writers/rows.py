"""What the writers of text share: escaping columns of strings, and joining them into lines."""

from collections.abc import Mapping, Sequence
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc


def found_in(text: pa.Array, characters: str) -> list[str]:
    """Those that `text` may hold. A look at all its bytes spares most columns a search of each cell."""
    data = _bytes(text).tobytes()
    return [character for character in characters if ord(character) in data]


def quoted(text: pa.Array, escapes: Mapping[str, str]) -> pa.Array:
    for character in found_in(text, "".join(escapes)):
        text = pc.replace_substring(text, character, escapes[character])
    return pc.binary_join_element_wise('"', text, '"', "")


def write_rows(stream: IO[bytes], pieces: Sequence[pa.Array | str], separator: str, null: str) -> None:
    """The last piece ends the line."""
    lines = pc.binary_join_element_wise(*pieces, separator, null_handling="replace", null_replacement=null)
    data = _bytes(lines)
    while data:  # an unbuffered stdout may take only a part, and fails only when it is offered the rest
        data = data[stream.write(data) :]
    stream.flush()


def _bytes(text: pa.Array) -> memoryview:
    _, offsets, data = text.buffers()
    bounds = memoryview(offsets).cast("B")[: 4 * (text.offset + len(text) + 1)].cast("i")
    return memoryview(data or b"")[bounds[text.offset] : bounds[-1]]
