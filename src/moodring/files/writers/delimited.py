"""CSV and TSV in UTF-8, quoted only where a cell needs it, and safe to open in a spreadsheet."""

import logging
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_text
from moodring.files.wording import counted
from moodring.files.writers.rows import BARE, MARKED, TEXT, Cells, Syntax

_STARTS_FORMULA = np.isin(np.arange(256), list(b"=+-@\t\r"))
_NUMBER = r"^[+-]?(\d+([.,]\d+)*\.?|[.,]\d+)([eE][+-]?\d+)?%?$"
_log = logging.getLogger("moodring")


def _write(
    delimiter: str, stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool
) -> None:
    escapes = {'"': '""', "\r": "\r", "\n": "\n", delimiter: delimiter}
    syntax = Syntax(["", *delimiter * (len(schema) - 1), "\n"], "", delimiter, escapes, always_quoted=False)
    header = [pa.array([name], pa.string()) for name in schema.names]
    guarded = 0
    for columns in chain([header], (batch.columns for batch in batches)):
        cells = Cells(list(map(as_text, columns)), [_style(column.type) for column in columns])
        guarded += 0 if exact else _guard(cells)
        syntax.write(stream, cells)
    if guarded:
        _log.warning(
            "Put an apostrophe before %s that a spreadsheet would run; --exact turns this off",
            counted(guarded, "cell"),
        )


def _style(kind: pa.DataType) -> int:
    return BARE if pa.types.is_integer(kind) or pa.types.is_floating(kind) else TEXT


def _guard(cells: Cells) -> int:
    """Mark the cells that a spreadsheet would run, and count them."""
    starts, ends = cells.offsets[:-2], cells.offsets[1:-1]
    risky = np.flatnonzero(
        _STARTS_FORMULA.take(cells.data.take(starts)) & (cells.styles == TEXT) & (starts < ends)
    )
    is_number = pc.match_substring_regex(cells.text.take(risky), _NUMBER).to_numpy(zero_copy_only=False)
    cells.styles[risky[~is_number]] = MARKED
    return len(risky) - int(is_number.sum())


write_csv = partial(_write, ",")
write_tsv = partial(_write, "\t")
