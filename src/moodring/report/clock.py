"""Reading messages' times as they stream by, and settling at the end what only the whole input can tell."""

import numpy as np
import pyarrow as pa

from moodring.files import as_text
from moodring.files.options import DATE_ORDERS
from moodring.report.times import DAY, UNKNOWN, read_times, spelled_offset, time_cells, times_of_day


class Clock:
    """Reads dates such as 3/4/24 both ways, since the row that tells their order may be the last."""

    def __init__(self, column: str, time_of_day: str | None, order: str | None) -> None:
        self.column, self._time_of_day, self._given = column, time_of_day, order
        self._proven: set[str | None] = set()  # the orders without which some date is no date
        self._offsets: set[int] = set()
        self._needs_order = self.has_time_of_day = False
        self.is_blank = True

    def read(self, batch: pa.RecordBatch) -> pa.Array:
        """What `minutes` and `spell` need of each message, once every batch has been read."""
        cells = time_cells(batch[self.column])
        readings, zoned, offsets = read_times(cells)
        self._offsets |= offsets
        self.is_blank &= cells.null_count == len(cells)
        self._needs_order |= None not in readings
        for order, minutes in readings.items():
            if any(((other == UNKNOWN) & (minutes != UNKNOWN)).any() for other in readings.values()):
                self._proven.add(order)
        both = np.stack([readings[order if order in readings else None] for order in DATE_ORDERS])
        known = both != UNKNOWN
        if self._time_of_day:
            both += np.maximum(times_of_day(batch[self._time_of_day]), 0) * (known & (both % DAY == 0))
        self.has_time_of_day |= bool((both[known] % DAY).any())
        return pa.StructArray.from_arrays([cells, zoned, *both], ["cell", "zoned", *DATE_ORDERS])

    @property
    def is_ambiguous(self) -> bool:
        return self._needs_order and self._order is None

    @property
    def is_utc(self) -> bool:
        return bool(self._offsets) and not self._ahead

    @property
    def offset(self) -> str | None:
        return spelled_offset(self._ahead) if self._ahead else None

    def minutes(self, times: pa.StructArray) -> np.ndarray:
        """Since 1970, by the input's own offset if it has just one."""
        if self.is_ambiguous:
            return np.full(len(times), UNKNOWN)
        minutes = times.field(self._order or DATE_ORDERS[0]).to_numpy()
        shifted = times.field("zoned").to_numpy(zero_copy_only=False) & (minutes != UNKNOWN)
        return minutes + self._ahead * shifted

    def spell(self, times: pa.StructArray) -> list[str | None]:
        """In ISO 8601, or as they are written where they cannot be read."""
        minutes = self.minutes(times)
        cells = zip(as_text(times.field("cell")).to_pylist(), self.in_iso(minutes), minutes, strict=True)
        return [cell if minute == UNKNOWN else spelled for cell, spelled, minute in cells]

    def in_iso(self, minutes: np.ndarray) -> list[str]:
        spelled = np.datetime_as_string(minutes.astype("datetime64[m]"), "m" if self.has_time_of_day else "D")
        zone = (self.offset or "Z" * self.is_utc) * self.has_time_of_day
        return [moment + zone for moment in spelled.tolist()]

    @property
    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    @property
    def _ahead(self) -> int:
        return next(iter(self._offsets)) if len(self._offsets) == 1 else 0
