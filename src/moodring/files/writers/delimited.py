"""CSV and TSV in UTF-8, quoted only where a cell needs it, and safe to open in a spreadsheet."""

import logging
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_text
from moodring.files.wording import counted
from moodring.files.writers.strings import all_bytes, write_joined

_FORMULA_STARTS = "=+-@\t\r"
_FORMULA = r"^[=+\-@\t\r]"
_NUMBER = r"^[+-]?(\d+([.,]\d+)*\.?|[.,]\d+)([eE][+-]?\d+)?%?$"
_log = logging.getLogger("moodring")


def _write(
    delimiter: str, stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool
) -> None:
    header = [pa.array([name], pa.string()) for name in schema.names]
    guarded = 0
    for columns in chain([header], (batch.columns for batch in batches)):
        parts: list[pa.Array | str] = []
        for column in columns:
            cells, count = _cells(column, delimiter, exact)
            parts += [*cells, delimiter]
            guarded += count
        write_joined(stream, [*parts[:-1], "\n"])
    if guarded:
        _log.warning(
            "Put an apostrophe before %s that a spreadsheet would run; --exact turns this off",
            counted(guarded, "cell"),
        )


def _cells(column: pa.Array, delimiter: str, exact: bool) -> tuple[list[pa.Array], int]:
    """The parts that make up each cell, and the number of cells that were guarded."""
    text = as_text(column)
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return [text], 0
    # Searching a column's bytes at once is many times faster than matching its cells.
    content = bytes(all_bytes(text))
    parts, guarded = [text], 0
    if b'"' in content:
        parts = [pc.replace_substring(text, '"', '""')]
    if not exact and any(start.encode() in content for start in _FORMULA_STARTS):
        runs = _would_run(text)
        if guarded := runs.true_count:
            parts.insert(0, pc.if_else(runs, "'", ""))
    if any(special.encode() in content for special in delimiter + '"\r\n'):
        quotes = pc.if_else(pc.match_substring_regex(text, f'[{delimiter}"\r\n]'), '"', "")
        parts = [quotes, *parts, quotes]
    return parts, guarded


def _would_run(text: pa.Array) -> pa.Array:
    starts = pc.match_substring_regex(text, _FORMULA)
    return pc.and_not(starts, pc.match_substring_regex(text, _NUMBER)) if starts.true_count else starts


write_csv = partial(_write, ",")
write_tsv = partial(_write, "\t")
