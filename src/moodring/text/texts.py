"""Messages as compiled code reads them: UTF-8 bytes and offsets, as in an Arrow column."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from moodring.errors import MoodringError

MOST_BYTES = 256 << 20  # in one message: positions in its normal form must fit 32 bits
_PADDING = bytes(32)  # lets the end of the last text be read in runs


class Texts(NamedTuple):
    data: np.ndarray  # uint8; always read-only, because Numba compiles again for a writable array
    offsets: np.ndarray  # int64, [texts + 1]
    longest: int  # in bytes

    @classmethod
    def from_arrow(cls, column: pa.Array) -> Self:
        """View a `string` or `large_string` array without copying its bytes."""
        _, offsets, data = column.buffers()
        width = np.int64 if pa.types.is_large_string(column.type) else np.int32
        bounds = np.zeros(1, np.int64)
        if len(column):
            bounds = np.frombuffer(offsets, width)[column.offset :][: len(column) + 1].astype(np.int64)
        view = np.frombuffer(memoryview(data or b"").toreadonly(), np.uint8)
        return cls(view, bounds, _checked(int((bounds[1:] - bounds[:-1]).max(initial=0))))

    @classmethod
    def from_strings(cls, texts: Iterable[str]) -> Self:
        """Slower than going through Arrow, but quick to start, and at ease with lone surrogates."""
        raws = [text.encode("utf-8", "surrogatepass") for text in texts]
        sizes = list(map(len, raws))
        data = np.frombuffer(b"".join(raws) + _PADDING, np.uint8)
        return cls(data, np.array((0, *accumulate(sizes)), np.int64), _checked(max(sizes, default=0)))

    @classmethod
    def of(cls, text: str) -> Self:
        raw = text.encode("utf-8", "surrogatepass")
        size = _checked(len(raw))
        return cls(np.frombuffer(raw + _PADDING, np.uint8), np.array((0, size), np.int64), size)

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    def parts(self, size: int) -> Iterator[Self]:
        """Runs of whole texts, each of about `size` bytes."""
        if self.offsets[-1] - self.offsets[0] <= size:
            yield self
            return
        cuts = np.searchsorted(self.offsets, np.arange(self.offsets[0], self.offsets[-1], size))
        for first, last in pairwise(sorted({*cuts.tolist(), self.rows})):
            yield self._replace(offsets=self.offsets[first : last + 1])

    def strings(self) -> list[str]:
        """For libraries that take Python strings. Broken characters are left out."""
        raw = self.data[self.offsets[0] : self.offsets[-1]].tobytes()
        return [
            raw[a:b].decode(errors="ignore") for a, b in pairwise((self.offsets - self.offsets[0]).tolist())
        ]


def _checked(size: int) -> int:
    if size > MOST_BYTES:
        raise MoodringError(f"a text of {size:,} bytes is over the limit of {MOST_BYTES >> 20} MiB: split it")
    return size
