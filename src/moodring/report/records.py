"""What is set aside of each scored message, and where it falls among groups, periods and topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.report.clock import Clock
from moodring.report.periods import Periods
from moodring.report.topics.sorters import Sorter

# A batch of records has these columns:
#   row          counted from 0
#   text, author, group
#   time         as `Clock.read` gives it, if there is a clock
#   flags, side  as the ledger gives them, the first packed into bytes
#   answers      each task's label
#   polarity     or, unless the model tells mood, the first task's confidence
#   need, needs  the score and the kinds of `weigh_needs`


def packed(flags: np.ndarray) -> pa.Array:
    bits = np.packbits(flags, axis=0)
    return pa.FixedSizeListArray.from_arrays(bits.T.ravel(), len(bits))


def unpacked(batch: pa.RecordBatch, height: int) -> np.ndarray:
    bits = batch["flags"].flatten().to_numpy().reshape(len(batch), -1)
    return np.unpackbits(np.ascontiguousarray(bits.T), axis=0, count=height)


def numbers(batch: pa.RecordBatch, name: str) -> np.ndarray:
    return batch[name].to_numpy(zero_copy_only=False)


def places_in(names: Sequence[str] | pa.Array, column: pa.Array) -> np.ndarray:
    """Each cell's place among the names, or -1."""
    return pc.index_in(column, pa.array(names, pa.string())).fill_null(-1).to_numpy().astype(np.int64)


class Placed(NamedTuple):
    groups: np.ndarray  # each message's, or -1
    periods: np.ndarray
    topics: np.ndarray  # with `places`, pairs of a topic and a message that has it
    places: np.ndarray


@dataclass(frozen=True)
class Axes:
    groups: list[str]  # those that are shown
    clock: Clock | None
    periods: Periods | None
    sorter: Sorter

    @property
    def sizes(self) -> tuple[int, int, int]:
        """The numbers of groups, periods and topics."""
        return len(self.groups), len(self.periods.starts) if self.periods else 0, len(self.sorter.themes)

    def periods_of(self, batch: pa.RecordBatch) -> np.ndarray:
        if self.clock is None or self.periods is None:
            return np.full(len(batch), -1)
        return self.periods.places(self.clock.minutes(batch["time"]))

    def place(self, batch: pa.RecordBatch) -> Placed:
        """A message that was not judged has no topic."""
        topics, places = self.sorter.sort(batch["text"])
        judged = numbers(batch, "side")[places] > 0
        groups = places_in(self.groups, batch["group"])
        return Placed(groups, self.periods_of(batch), topics[judged], places[judged])


def paired(first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    """One key for two, of which the second is under `size`. It is -1 if either is."""
    return np.where((first < 0) | (second < 0), -1, first * size + second)
