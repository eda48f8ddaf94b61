"""Parquet, with its columns' own types."""

from collections.abc import Iterator

import pyarrow as pa

from moodring.files import compression, limits
from moodring.files.header import unique
from moodring.files.source import Source


def recognises(source: Source) -> bool:
    return source.magic.startswith(b"PAR1\x15") or source.suffix == ".parquet"


def read(source: Source) -> Iterator[pa.RecordBatch]:
    from pyarrow import parquet

    with source.seekable() as stream, source.reporting_damage(pa.ArrowException):
        file = parquet.ParquetFile(stream, buffer_size=limits.BLOCK_BYTES, pre_buffer=False)
        # The metadata of pandas describes the columns of the input, which the output adds to.
        schema = file.schema_arrow.remove_metadata()
        names = unique(schema.names)
        yield pa.RecordBatch.from_pylist([], schema).rename_columns(names)
        groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
        unpacked = sum(group.total_byte_size for group in groups)
        compression.check_expansion(source.name, stream.seek(0, 2), unpacked)
        done = 0
        for index, group in enumerate(groups):
            rows = min(
                limits.BATCH_ROWS, 4 * limits.BLOCK_BYTES * group.num_rows // (group.total_byte_size + 1)
            )
            for batch in file.iter_batches(max(rows, 1), [index], use_threads=False):
                done += len(batch)
                source.position = (source.size or 0) * done // file.metadata.num_rows
                batch.validate(full=True)
                yield batch.rename_columns(names).replace_schema_metadata()
