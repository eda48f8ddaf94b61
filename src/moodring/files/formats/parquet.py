"""Parquet, with its columns' own types."""

import os
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files import compression, limits
from moodring.files.columns import is_text, unique
from moodring.files.source import Source

_BATCH_BYTES = 4 * limits.MIB


def recognises(source: Source) -> bool:
    return source.magic.startswith(b"PAR1\x15") or source.suffix == ".parquet"


def read(source: Source) -> Iterator[pa.RecordBatch]:
    from pyarrow import parquet

    with source.seekable() as stream, source.reporting_damage(pa.ArrowException):
        plain = parquet.ParquetFile(stream)
        # The metadata of pandas describes the columns of the input, which the output adds to.
        fields = plain.schema_arrow
        schema = pa.schema(list(map(pa.Field.with_name, fields, unique(fields.names))))
        yield pa.RecordBatch.from_pylist([], schema)
        groups = [plain.metadata.row_group(index) for index in range(plain.num_row_groups)]
        unpacked = sum(group.total_byte_size for group in groups)
        compression.check_expansion(source.name, stream.seek(0, os.SEEK_END), unpacked)
        # A few bytes can stand for any number of copies of a long text, so text is expanded piece by piece.
        texts = [field.name for field in fields if is_text(field.type)]
        file = parquet.ParquetFile(
            stream,
            metadata=plain.metadata,
            read_dictionary=texts,
            buffer_size=limits.BLOCK_BYTES,
            pre_buffer=False,
        )
        done = 0
        for index, group in enumerate(groups):
            rows = min(limits.BATCH_ROWS, _BATCH_BYTES * group.num_rows // (group.total_byte_size + 1))
            for batch in file.iter_batches(max(rows, 1), [index], use_threads=False):
                batch.validate(full=True)
                yield from _expanded(source, batch, schema, done)
                done += len(batch)
                source.position = (source.size or 0) * done // plain.metadata.num_rows


def _expanded(
    source: Source, batch: pa.RecordBatch, schema: pa.Schema, done: int
) -> Iterator[pa.RecordBatch]:
    sizes = np.zeros(len(batch), np.int64)
    for column in batch.columns:
        if pa.types.is_dictionary(column.type) and is_text(column.type.value_type):
            sizes += pc.binary_length(column.dictionary).take(column.indices).fill_null(0).to_numpy()
    if sizes.max() > limits.RECORD_BYTES:
        raise source.error(f"row {done + int(sizes.argmax()) + 1}", limits.RECORD_TOO_LONG)
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // _BATCH_BYTES)) + 1
    for start, end in pairwise([0, *cuts.tolist(), len(batch)]):
        columns = map(_as_type, batch[start:end].columns, schema.types)
        yield pa.record_batch(list(columns), schema=schema)


def _as_type(column: pa.Array, kind: pa.DataType) -> pa.Array:
    return column if column.type == kind else column.dictionary_decode().cast(kind)
