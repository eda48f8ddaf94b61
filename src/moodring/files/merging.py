"""One schema for several tables, with every column of each."""

from collections.abc import Sequence

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.columns import as_text, folded


class Merger:
    """Columns whose names differ only in case are one, and so are the tables' columns of messages."""

    def __init__(self, text_column: str) -> None:
        self._text_column = text_column
        self._types: dict[str, pa.DataType] = {}

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(self._types)

    def add(self, schema: pa.Schema, text_column: str, where: str) -> list[str]:
        """Take in a table, and return the names that its columns go by from now on."""
        known = {folded(name): name for name in self._types if name not in schema.names}
        names = [
            self._text_column if name == text_column else known.pop(folded(name), name)
            for name in schema.names
        ]
        if names.count(self._text_column) > 1:
            raise MoodringError(
                f"{where} has its messages in {text_column!r}, and an earlier file in {self._text_column!r}: "
                "read them separately, or give --column"
            )
        for name, kind in zip(names, schema.types, strict=True):
            self._types[name] = _common(kind, self._types.get(name, kind))
        return names


def conformed(batch: pa.RecordBatch, names: Sequence[str], schema: pa.Schema) -> pa.RecordBatch:
    columns = dict(zip(names, batch.columns, strict=True))
    return pa.record_batch([_cast(columns.get(f.name), f.type, len(batch)) for f in schema], schema=schema)


def _common(kind: pa.DataType, known: pa.DataType) -> pa.DataType:
    """Text is the one type that can hold values of any two others without changing them."""
    kinds = {str(each): each for each in (kind, known) if each != pa.null()} or {"null": pa.null()}
    return kinds.popitem()[1] if len(kinds) == 1 else pa.string()


def _cast(column: pa.Array | None, kind: pa.DataType, rows: int) -> pa.Array:
    if column is None or column.type == pa.null():
        return pa.nulls(rows, kind)
    return column if column.type == kind else as_text(column)
