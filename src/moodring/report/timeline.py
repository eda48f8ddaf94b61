"""Counts over time, in periods whose length suits the span and the number of messages."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from moodring.files import as_text
from moodring.files.options import DATE_ORDERS
from moodring.report.figures import Timeline
from moodring.report.ledger import MESSAGES, Ledger
from moodring.report.tally import Sums, merged, summed
from moodring.report.times import DAY, HOUR, UNKNOWN, read_times

_FEWEST_PERIODS, _MOST_PERIODS, _MESSAGES_A_PERIOD = 14, 92, 8
_MOST_STEPS = 3000  # past this many minutes the periods are hours at least, and past this many hours, days


class _Unit(NamedTuple):
    name: str
    base: str  # NumPy's code
    size: int
    shift: int = 0  # 1970 began on a Thursday, and weeks begin on Mondays

    def numbers(self, minutes: np.ndarray) -> np.ndarray:
        steps = minutes.astype("datetime64[m]").astype(f"datetime64[{self.base}]").astype(np.int64)
        return (steps + self.shift) // self.size

    def start(self, number: int) -> str:
        return str(np.datetime64(number * self.size - self.shift, self.base))  # type: ignore[call-overload]


_WITHIN_A_DAY = [
    _Unit("minute", "m", 1),
    _Unit("5 minutes", "m", 5),
    _Unit("15 minutes", "m", 15),
    _Unit("hour", "m", HOUR),
    _Unit("6 hours", "m", 6 * HOUR),
]
_DAYS_AND_LONGER = [
    _Unit("day", "D", 1),
    _Unit("week", "D", 7, 3),
    _Unit("month", "M", 1),
    _Unit("quarter", "M", 3),
    _Unit("year", "Y", 1),
    _Unit("5 years", "Y", 5),
]


class _Series:
    """Sums by minute, or by hour or day once the span is long."""

    def __init__(self) -> None:
        self.parts: list[Sums] = []  # one, once there is a time
        self.ends: list[int] = []
        self.step, self.dated, self.has_clock = 1, 0, False

    def add(self, minutes: np.ndarray, flags: np.ndarray) -> None:
        if not (known := minutes != UNKNOWN).all():
            minutes, flags = minutes[known], flags[:, known]
        if not len(minutes):
            return
        self.ends = [min([minutes.min(), *self.ends]), max([minutes.max(), *self.ends])]
        self.dated += len(minutes)
        self.has_clock = self.has_clock or bool((minutes % DAY).any())
        span = self.ends[1] - self.ends[0]
        self.step = next((step for step in (1, HOUR) if span <= _MOST_STEPS * step), DAY)
        earlier = [Sums(self._floored(part.keys.to_numpy()), part.counts) for part in self.parts]
        self.parts = [merged([*earlier, summed(self._floored(minutes), flags)])]

    def _floored(self, minutes: np.ndarray) -> pa.Array:
        return pa.array(minutes // self.step * self.step)


class Clock:
    """Counts dates such as 3/4/24 both ways, since the row that tells their order may be the last."""

    def __init__(self, column: str, order: str | None) -> None:
        self.column, self._given = column, order
        self._series: defaultdict[str | None, _Series] = defaultdict(_Series)
        self._proven: set[str | None] = set()  # the orders without which some date is no date
        self._utc = False
        self.is_blank = True

    def add(self, cells: pa.Array, flags: np.ndarray) -> None:
        readings, utc = read_times(cells)
        self._utc |= utc
        self.is_blank &= cells.null_count == len(cells)
        for order, minutes in readings.items():
            self._series[order].add(minutes, flags)
            if any(((other == UNKNOWN) & (minutes != UNKNOWN)).any() for other in readings.values()):
                self._proven.add(order)

    @property
    def is_ambiguous(self) -> bool:
        return self._order is None and any(order in self._series for order in DATE_ORDERS)

    def timeline(self, ledger: Ledger, messages: int) -> Timeline | None:
        if self.is_ambiguous or not self._chosen:
            return None
        minutes, counts = merged([part for series in self._chosen for part in series.parts])
        ends = np.sort([end for series in self._chosen for end in series.ends])[[0, -1]]
        dated = int(counts[MESSAGES].sum())
        unit = self._unit(ends, min(max(dated // _MESSAGES_A_PERIOD, _FEWEST_PERIODS), _MOST_PERIODS))
        numbers, (first, last) = unit.numbers(minutes.to_numpy()), unit.numbers(ends).tolist()
        periods = [
            ledger.summary(unit.start(number), counts[:, numbers == number].sum(axis=1))
            for number in range(first, last + 1)
        ]
        start, end = map(self._spelled, ends)
        return Timeline(self.column, unit.name, self._utc, start, end, messages - dated, periods)

    def spell(self, cells: pa.Array) -> list[str | None]:
        """In ISO 8601, or as they are written where they cannot be read."""
        readings = read_times(cells).readings
        minutes = readings.get(None, readings.get(self._order, np.full(len(cells), UNKNOWN)))
        return [
            cell if minute == UNKNOWN or self.is_ambiguous else self._spelled(minute)
            for cell, minute in zip(as_text(cells).to_pylist(), minutes, strict=True)
        ]

    @property
    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    @property
    def _chosen(self) -> list[_Series]:
        return [
            series for order, series in self._series.items() if order in (None, self._order) and series.dated
        ]

    @property
    def _has_clock(self) -> bool:
        return any(series.has_clock for series in self._chosen)

    def _unit(self, ends: np.ndarray, most: int) -> _Unit:
        units = _WITHIN_A_DAY * self._has_clock + _DAYS_AND_LONGER
        return next((unit for unit in units if np.ptp(unit.numbers(ends)) < most), units[-1])

    def _spelled(self, minute: int) -> str:
        moment = np.datetime64(int(minute), "m")
        return f"{moment}{'Z' * self._utc}" if self._has_clock else str(moment.astype("datetime64[D]"))
