"""JSON Lines in UTF-8."""

import json
from collections.abc import Iterable
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_json_text, as_text, is_json
from moodring.files.writers.rows import quoted, write_rows

_ESCAPES = {character: json.dumps(character)[1:-1] for character in ("\\", '"', *map(chr, range(0x20)))}


def write(
    stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = True
) -> None:
    """Each batch is written at once, under its own names."""
    for batch in batches:
        pieces: list[pa.Array | str] = []
        for name, column in zip(batch.schema.names, batch.columns, strict=True):
            pieces += [f"{',' if pieces else '{'}{json.dumps(name, ensure_ascii=False)}:", _values(column)]
        write_rows(stream, [*pieces, "}\n"], "", "null")


def _values(column: pa.Array) -> pa.Array:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _values(column.dictionary_decode())
    if pa.types.is_floating(kind):  # a whole one keeps its point, and JSON has no NaN or infinity
        text, numbers = as_text(column), column.cast(pa.float64())
        whole = pc.equal(pc.floor(numbers), numbers).fill_null(False)
        if whole.true_count:
            pointed = pc.replace_substring_regex(text.filter(whole), r"^-?\d+$", r"\0.0")
            text = pc.replace_with_mask(text, whole, pointed)
        finite = pc.is_finite(numbers)
        return pc.if_else(finite, text, None) if finite.false_count else text
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_decimal(kind):
        return as_text(column)
    if pa.types.is_nested(kind) or is_json(kind):
        return pc.replace_substring_regex(as_json_text(column), r"[\r\n]", " ")
    return quoted(as_text(column), _ESCAPES)
