"""Any column or iterable of texts, as chunks that the kernel can read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from moodring.text.texts import Texts

# A chunk's working arrays should stay in the cache, yet be large enough to hide the cost of Python's calls.
_ROWS = 2048
_BYTES = 1 << 20
_TEXT_TYPES = (pa.string(), pa.large_string())


class Chunk(NamedTuple):
    texts: Texts
    missing: np.ndarray | None  # bool [texts]; None if none is


def chunks(texts: Iterable[Any]) -> Iterator[Chunk]:
    if isinstance(texts, str):
        raise TypeError("predict takes many texts: for one, use predict_one(text) or predict([text])")
    if isinstance(texts, bytes | Mapping) or len(getattr(texts, "shape", (0,))) != 1:
        raise TypeError(f"predict takes one column or list of texts, not this {type(texts).__name__}")
    column = _arrow_column(texts)
    return _within_size(_from_iterable(texts) if column is None else _from_column(column))


def is_missing(value: object) -> bool:
    """None, NaN, and pandas' own markers, which are told by name to spare its import."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def require_missing(value: object, position: int) -> None:
    """Refuse a value that is not text, unless it stands for none."""
    if not is_missing(value):
        raise TypeError(
            f"item {position} is {type(value).__name__}, "
            "but predict and predict_one take only text or missing values"
        )


def _from_values(values: Sequence[Any], position: int) -> Chunk:
    """One value at a time, which takes lone surrogates and can name a value that is not text."""
    missing = [not isinstance(value, str) for value in values]
    for index, value in enumerate(values):
        if missing[index]:
            require_missing(value, position + index)
    texts = Texts.from_strings("" if absent else value for value, absent in zip(values, missing, strict=True))
    return Chunk(texts, np.array(missing) if any(missing) else None)


def _arrow_column(texts: Any) -> pa.ChunkedArray | None:
    if isinstance(texts, pa.Array):
        return pa.chunked_array([texts])
    if hasattr(texts, "__arrow_c_stream__") and str(getattr(texts, "dtype", "")) != "object":
        with suppress(pa.ArrowException, UnicodeError):
            return pa.chunked_array(texts)
    return None


def _from_column(column: pa.ChunkedArray) -> Iterator[Chunk]:
    values = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    for start in range(0, len(column), _ROWS):
        part = column.slice(start, _ROWS)
        if values in _TEXT_TYPES or values == pa.string_view():
            if part.num_chunks > 1 or part.type not in _TEXT_TYPES:
                part = pa.chunked_array([_plain(array) for array in part.chunks], pa.large_string())
            yield _from_array(part.chunk(0) if part.num_chunks == 1 else part.combine_chunks())
        else:
            yield _from_values(part.to_pylist(), start)


def _plain(array: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(array.type):
        return array.dictionary.cast(pa.large_string()).take(array.indices)
    return array.cast(pa.large_string())


def _from_iterable(texts: Iterable[Any]) -> Iterator[Chunk]:
    remaining, position = iter(texts.tolist() if isinstance(texts, np.ndarray) else texts), 0
    while values := list(islice(remaining, _ROWS)):
        array = None
        if len(values) > 32:  # for fewer, Arrow takes longer to start than Python to finish
            with suppress(pa.ArrowException, UnicodeError, OverflowError, TypeError):
                array = pa.array(values, from_pandas=True)
        is_text = isinstance(array, pa.Array) and array.type in _TEXT_TYPES
        yield _from_array(array) if is_text else _from_values(values, position)
        position += len(values)


def _from_array(array: pa.Array) -> Chunk:
    if not array.null_count:
        return Chunk(Texts.from_arrow(array), None)
    skipped = array.offset % 8
    bitmap = np.frombuffer(array.buffers()[0], np.uint8)[array.offset // 8 :]
    valid = np.unpackbits(bitmap, count=skipped + len(array), bitorder="little")[skipped:]
    return Chunk(Texts.from_arrow(array), valid == 0)


def _within_size(whole: Iterator[Chunk]) -> Iterator[Chunk]:
    for texts, missing in whole:
        row = 0
        for part in texts.parts(_BYTES):
            yield Chunk(part, None if missing is None else missing[row : row + part.rows])
            row += part.rows
