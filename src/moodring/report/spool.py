"""Scored messages set aside, so that they can be gone through again once the whole input is known."""

import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import IO

import numpy as np
import pyarrow as pa


class Spool:
    """Batches of one schema. All but the first lie in a nameless file, which goes when the spool does."""

    def __init__(self) -> None:
        self._readers: list[Callable[[], pa.RecordBatch]] = []
        self._ends: list[int] = []
        self.rows = 0

    def add(self, batch: pa.RecordBatch) -> None:
        if self._readers:
            start, size = self._file.tell(), self._file.write(batch.serialize())
            self._file.flush()
            self._readers.append(partial(_read, self._file, start, size, batch.schema))
        else:
            self._readers.append(lambda: batch)
        self.rows += len(batch)
        self._ends.append(self.rows)

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        return (read() for read in self._readers)

    def take(self, rows: Iterable[int] | np.ndarray) -> Iterator[pa.RecordBatch]:
        """The rows of those numbers, counted from 0, once each and in the order of the input."""
        wanted = np.unique(np.fromiter(rows, np.int64))
        parts = np.split(wanted, np.searchsorted(wanted, self._ends))
        for read, first, own in zip(self._readers, [0, *self._ends], parts, strict=False):
            if len(own):
                yield read().take(own - first)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file


def _read(file: IO[bytes], start: int, size: int, schema: pa.Schema) -> pa.RecordBatch:
    """Mapped, so that only the columns that are used are read, and only for as long as the batch lives."""
    return pa.ipc.read_record_batch(pa.py_buffer(np.memmap(file, np.uint8, "r", start, size)), schema)
