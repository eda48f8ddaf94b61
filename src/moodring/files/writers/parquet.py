"""Parquet, in row groups of a useful size."""

from collections.abc import Iterable
from typing import IO

import pyarrow as pa
from pyarrow import parquet

from moodring.files import limits

_GROUP_BYTES = 16 * limits.MIB


def write(
    stream: IO[bytes], schema: pa.Schema, batches: Iterable[pa.RecordBatch], exact: bool = True
) -> None:
    # Scores seldom repeat, and trying a dictionary on them is slow.
    repeating = [field.name for field in schema if field.type != pa.float32()]
    with parquet.ParquetWriter(stream, schema, use_dictionary=repeating) as writer:
        group, size = [], 0
        for batch in batches:
            group.append(batch)
            size += batch.nbytes
            if size >= _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))
