"""JSON Lines in UTF-8."""

import json
from collections.abc import Iterable
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_json_text, as_text, is_json
from moodring.files.writers.rows import BARE, FLOAT, TEXT, Cells, Syntax

_ESCAPES = {character: json.dumps(character)[1:-1] for character in ("\\", '"', *map(chr, range(0x20)))}


def write(
    stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = True
) -> None:
    first, *others = (json.dumps(name, ensure_ascii=False) for name in schema.names)
    joints = [f"{{{first}:", *(f",{key}:" for key in others), "}\n"]
    syntax = Syntax(joints, "null", "\\", _ESCAPES, always_quoted=True)
    for batch in batches:
        syntax.write(stream, Cells(*zip(*map(_styled, batch.columns), strict=True)))


def _styled(column: pa.Array) -> tuple[pa.Array, int]:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _styled(column.dictionary_decode())
    if pa.types.is_floating(kind):
        return as_text(column), FLOAT
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind) or pa.types.is_decimal(kind):
        return as_text(column), BARE
    if pa.types.is_nested(kind) or is_json(kind):
        return pc.replace_substring_regex(as_json_text(column), r"[\r\n]", " "), BARE
    return as_text(column), TEXT
