"""Exact sums by key, in memory that does not grow with the number of keys."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa

from moodring.text.texts import Texts

CELLS_IN_MEMORY = 1_500_000
_PILES = 61


class Sums(NamedTuple):
    keys: pa.Array  # no nulls
    counts: np.ndarray  # [rows of the ledger, keys]

    def take(self, indices: np.ndarray) -> "Sums":
        return Sums(self.keys.take(indices), self.counts[:, indices])


def summed(keys: pa.Array, counts: np.ndarray) -> Sums:
    """One column for each distinct key, in the order that they first appear."""
    encoded = keys.dictionary_encode()
    return Sums(encoded.dictionary, sums_at(encoded.indices.to_numpy(), counts, len(encoded.dictionary)))


def sums_at(places: np.ndarray, counts: np.ndarray, size: int) -> np.ndarray:
    """`[len(counts), size]`: each column of `counts` added at its place, unless that is -1."""
    sums, shifted = np.empty((len(counts), size), np.int64), places.astype(np.intp) + 1
    for total, row in zip(sums, counts, strict=True):
        total[:] = np.bincount(shifted, row, size + 1)[1:]
    return sums


def merged(parts: Sequence[Sums]) -> Sums:
    return summed(pa.concat_arrays([part.keys for part in parts]), np.hstack([part.counts for part in parts]))


class Tally:
    """Sums by a string. Too many for memory are dealt into temporary files, each key always to one."""

    def __init__(self, files: ExitStack) -> None:
        self._files = files
        self._parts: list[Sums] = []
        self._piles: list[IO[bytes]] = []
        self._deals = 0

    def add(self, keys: pa.Array, flags: np.ndarray) -> None:
        self._parts.append(summed(keys, flags))
        if sum(part.counts.size for part in self._parts) > CELLS_IN_MEMORY:
            self._parts = [merged(self._parts)]
            if self._parts[0].counts.size > CELLS_IN_MEMORY // 2:
                self._deal()

    def totals(self) -> Iterator[Sums]:
        """Every key, in exactly one of the parts."""
        if self._parts and not self._piles:
            yield merged(self._parts)
        elif self._parts:
            self._deal()
        for pile in self._piles:
            pile.seek(0)
            yield merged([_read(pile) for _ in range(self._deals)])

    def _deal(self) -> None:
        sums, self._parts = merged(self._parts) if len(self._parts) > 1 else self._parts[0], []
        if not self._piles:
            self._piles = [self._files.enter_context(tempfile.TemporaryFile()) for _ in range(_PILES)]  # noqa: SIM115
        numbers = _byte_sums(sums.keys) % _PILES
        for number, pile in enumerate(self._piles):
            _write(pile, sums.take(np.flatnonzero(numbers == number)))
        self._deals += 1


def _byte_sums(keys: pa.Array) -> np.ndarray:
    """Squares spread keys that are all digits over more values than plain sums would."""
    texts = Texts.from_arrow(keys)
    running = np.cumsum(np.square(np.insert(texts.data, 0, 0), dtype=np.uint32), dtype=np.uint32)
    return np.diff(running[texts.offsets])


def _write(pile: IO[bytes], sums: Sums) -> None:
    narrow = sums.counts.astype(np.min_scalar_type(sums.counts.max(initial=0)))
    cells = pa.FixedSizeListArray.from_arrays(narrow.T.ravel(), len(narrow))
    batch = pa.record_batch([sums.keys, cells], ["key", "counts"])
    with pa.ipc.new_stream(pile, batch.schema) as stream:
        stream.write(batch)


def _read(pile: IO[bytes]) -> Sums:
    (batch,) = pa.ipc.open_stream(pile)
    keys, cells = batch.columns
    return Sums(keys, cells.values.to_numpy().reshape(len(keys), cells.type.list_size).T)
