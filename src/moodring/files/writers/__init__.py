"""Writing batches in the format that a file's extension names. To add one, add a module and a line."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import pyarrow as pa

from moodring.atomic import replacing
from moodring.errors import MoodringError
from moodring.files.writers import json_lines as json_lines

# Each function takes (stream, schema, batches, exact).
_WRITERS = {
    ".csv": ("delimited", "write_csv"),
    ".tsv": ("delimited", "write_tsv"),
    ".jsonl": ("json_lines", "write"),
    ".ndjson": ("json_lines", "write"),
    ".parquet": ("parquet", "write"),
    ".xlsx": ("workbook", "write"),
}


def check_extension(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise MoodringError(
            f"cannot tell what to write from the name {path}: end it in {', '.join(_WRITERS)}"
        )


def write(path: Path, schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = False) -> None:
    """Write all of `batches` or nothing. With `exact`, CSV and TSV cells are not guarded against formulas."""
    check_extension(path)
    module, function = _WRITERS[path.suffix.lower()]
    writer = getattr(import_module(f"{__name__}.{module}"), function)
    try:
        with replacing(path) as temporary, temporary.open("wb") as stream:
            writer(stream, schema, batches, exact)
    except OSError as error:
        raise MoodringError(f"cannot write {path}: {error.strerror or error}") from None
