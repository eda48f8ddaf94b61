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
from moodring.files.writers.rows import found_in, quoted, write_rows

_STARTS_FORMULA = "-=+@\t\r"
_NUMBER = r"^[+-]?(\d+([.,]\d+)*\.?|[.,]\d+)([eE][+-]?\d+)?%?$"
_log = logging.getLogger("moodring")


def _write(
    delimiter: str, stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool
) -> None:
    header = [pa.array([name], pa.string()) for name in schema.names]
    guarded = 0
    for columns in chain([header], (batch.columns for batch in batches)):
        cells = []
        for column in columns:
            text = as_text(column)
            if not exact and not pa.types.is_floating(column.type) and found_in(text, _STARTS_FORMULA):
                risky = pc.and_not(_has(text, "^", _STARTS_FORMULA), pc.match_substring_regex(text, _NUMBER))
                text = pc.if_else(risky, pc.binary_join_element_wise("'", text, ""), text)
                guarded += risky.true_count
            if special := found_in(text, '"\r\n' + delimiter):
                text = pc.if_else(_has(text, "", special), quoted(text, {'"': '""'}), text)
            cells.append(text)
        cells[-1] = pc.binary_join_element_wise(cells[-1].fill_null(""), "\n", "")
        write_rows(stream, cells, delimiter, "")
    if guarded:
        _log.warning(
            "Put an apostrophe before %s that a spreadsheet would run; --exact turns this off",
            counted(guarded, "cell"),
        )


def _has(text: pa.Array, place: str, characters: Iterable[str]) -> pa.Array:
    return pc.match_substring_regex(text, f"{place}[{''.join(characters)}]")


write_csv = partial(_write, ",")
write_tsv = partial(_write, "\t")
