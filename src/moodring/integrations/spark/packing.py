"""Bringing labels back from Python as small numbers, several to a 64-bit word.

The JVM copies each string of a result several times, which costs about as much as the model does.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Column, functions
from pyspark.sql.types import DataType, FloatType, LongType

_BITS = 63


class Packing:
    """`choices` has the strings that each column of labels may hold. The other columns are float32."""

    def __init__(self, names: Sequence[str], choices: Mapping[str, Sequence[str]]) -> None:
        self.names, self._choices = names, choices
        self._numbers = [name for name in names if name not in choices]
        self._width = max(map(len, choices.values())).bit_length()
        self._places = {name: divmod(at, _BITS // self._width) for at, name in enumerate(choices)}
        self._words = max(word for word, _ in self._places.values()) + 1

    @property
    def kinds(self) -> list[DataType]:
        return [*[LongType()] * self._words, *[FloatType()] * len(self._numbers)]

    def pack(self, table: pa.Table) -> list[pa.Array]:
        words = np.zeros((self._words, table.num_rows), np.int64)
        for name, (word, slot) in self._places.items():
            choices = pa.array(self._choices[name], pa.string())
            # Null is one past the last choice, where Spark's `get` gives null again.
            codes = pc.index_in(table[name], choices).fill_null(len(choices)).to_numpy()
            words[word] |= codes.astype(np.int64) << slot * self._width
        return [*map(pa.array, words), *(table[name].combine_chunks() for name in self._numbers)]

    def unpack(self, packed: list[Column]) -> list[Column]:
        columns = dict(zip(self._numbers, packed[self._words :], strict=True))
        for name, (word, slot) in self._places.items():
            code = functions.shiftright(packed[word], slot * self._width).bitwiseAND(2**self._width - 1)
            columns[name] = functions.get(functions.lit(list(self._choices[name])), code.cast("int"))
        return [columns[name] for name in self.names]
