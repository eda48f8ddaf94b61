"""JSON Lines in UTF-8, built a column at a time."""

import json
from collections.abc import Iterable
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_json_text, as_text, is_json
from moodring.files.writers.strings import all_bytes, write_joined

# The backslash comes first, since every other escape adds one.
_ESCAPES = {bytes([code]): json.dumps(chr(code))[1:-1] for code in (ord("\\"), ord('"'), *range(0x20))}


def write(
    stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = True
) -> None:
    keys = [json.dumps(name, ensure_ascii=False) for name in schema.names]
    for batch in batches:
        parts: list[pa.Array | str] = []
        before = "{"
        for key, column in zip(keys, batch.columns, strict=True):
            values, quote = _values(column)
            parts += [f"{before}{key}:{quote}", values]
            before = f"{quote},"
        write_joined(stream, [*parts, f"{before[:-1]}}}\n"])


def _values(column: pa.Array) -> tuple[pa.Array, str]:
    """JSON for each value, and the quote that is still to go on both sides of every one."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _values(column.dictionary_decode())
    if pa.types.is_floating(kind):
        values = _floats(column)
    elif pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_decimal(kind):
        values = as_text(column)
    elif pa.types.is_nested(kind) or is_json(kind):
        values = pc.replace_substring_regex(as_json_text(column), r"[\r\n]", " ")
    else:
        values = _escaped(as_text(column))
        if not values.null_count:
            return values, '"'
        values = pc.binary_join_element_wise('"', values, '"', "")
    return values.fill_null("null") if values.null_count else values, ""


def _floats(column: pa.Array) -> pa.Array:
    """JSON has no NaN or infinity, and 4.0 must not come out as the integer 4."""
    numbers = column.to_numpy(zero_copy_only=False)
    text = as_text(column)
    if not (finite := np.isfinite(numbers)).all():
        text = pc.if_else(finite, text, None)
    return (
        pc.replace_substring_regex(text, r"^(-?\d+)$", r"\1.0")
        if (numbers == np.trunc(numbers)).any()
        else text
    )


def _escaped(text: pa.Array) -> pa.Array:
    content = np.frombuffer(all_bytes(text), np.uint8)
    special = content[(content < 0x20) | (content == ord('"')) | (content == ord("\\"))].tobytes()
    for character, escape in _ESCAPES.items():
        if character in special:
            text = pc.replace_substring(text, character, escape)
    return text
