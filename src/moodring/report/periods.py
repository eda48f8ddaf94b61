"""Cutting the messages' real range of time into periods, whose length suits the span and their number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from moodring.errors import MoodringError
from moodring.report.times import DAY, EARLIEST, HOUR, LATEST, UNKNOWN

MOST_ASKED_FOR = 2000  # periods
_FEWEST, _MOST, _MESSAGES_A_PERIOD = 14, 92, 8
_WEEK = 7
_STRAY_SHARE, _STRAY_DAYS, _FEWEST_TO_TELL_STRAYS = 0.02, 31, 6


class _Unit(NamedTuple):
    name: str
    base: str  # NumPy's code
    size: int
    shift: int = 0  # 1970 began on a Thursday, and weeks begin on Mondays

    def starts(self, first: int, last: int) -> np.ndarray:
        """Of the periods that hold the minutes from `first` to `last`."""
        low, high = self._numbers(first, last)
        return (np.arange(low, high + 1) * self.size - self.shift).astype(f"datetime64[{self.base}]")

    def needed(self, first: int, last: int) -> int:
        return int(np.ptp(self._numbers(first, last))) + 1

    def _numbers(self, *minutes: int) -> np.ndarray:
        steps = np.array(minutes, "datetime64[m]").astype(f"datetime64[{self.base}]").astype(np.int64)
        return (steps + self.shift) // self.size


_WITHIN_A_DAY = [
    _Unit("minute", "m", 1),
    _Unit("5 minutes", "m", 5),
    _Unit("15 minutes", "m", 15),
    _Unit("hour", "m", HOUR),
    _Unit("6 hours", "m", 6 * HOUR),
]
_DAYS_AND_LONGER = [
    _DAYS := _Unit("day", "D", 1),
    _Unit("week", "D", _WEEK, 3),
    _Unit("month", "M", 1),
    _Unit("quarter", "M", 3),
    _Unit("year", "Y", 1),
    _Unit("5 years", "Y", 5),
]


@dataclass(frozen=True)
class Periods:
    unit: str
    starts: np.ndarray  # datetime64
    first: int  # minutes
    last: int
    dated: int  # messages from `first` to `last`
    strays: int

    @property
    def names(self) -> list[str]:
        return np.datetime_as_string(self.starts).tolist()

    def places(self, minutes: np.ndarray) -> np.ndarray:
        """Each time's period, or -1."""
        places = np.searchsorted(self.starts.astype("datetime64[m]").astype(np.int64), minutes, "right") - 1
        return np.where((minutes >= self.first) & (minutes <= self.last), places, -1)


def find_periods(times: Iterable[np.ndarray], every: str | None, has_time_of_day: bool) -> Periods | None:
    """`times` has every message's minutes. None if none is known."""
    origin = EARLIEST // DAY - 1
    counts = np.zeros(LATEST // DAY + 2 - origin, np.int64)  # by day
    firsts, lasts = np.full_like(counts, LATEST + DAY), np.full_like(counts, EARLIEST - DAY)
    for minutes in times:
        known = minutes[minutes != UNKNOWN]
        days = known // DAY - origin
        np.add.at(counts, days, 1)
        np.minimum.at(firsts, days, known)
        np.maximum.at(lasts, days, known)
    if not counts.any():
        return None
    start, end = _real_range(counts)
    first, last, dated = int(firsts[start]), int(lasts[end]), int(counts[start : end + 1].sum())
    units = _WITHIN_A_DAY * has_time_of_day + _DAYS_AND_LONGER
    unit = _asked_for(every, units, first, last) if every else _suitable(units, first, last, dated)
    return Periods(unit.name, unit.starts(first, last), first, last, dated, int(counts.sum()) - dated)


def _real_range(counts: np.ndarray) -> tuple[int, int]:
    """The first and last day, but for a few messages that lie further from the rest than the rest span."""
    days = np.flatnonzero(counts)
    running = np.cumsum(counts[days])
    few = max(int(_STRAY_SHARE * running[-1]), 1) * (running[-1] >= _FEWEST_TO_TELL_STRAYS)
    low, high = np.searchsorted(running, [few + 1, running[-1] - few])
    gaps = np.flatnonzero(np.diff(days) > max(days[high] - days[low], _STRAY_DAYS))
    return days[gaps[gaps < low].max(initial=-1) + 1], days[gaps[gaps >= high].min(initial=len(days) - 1)]


def _asked_for(every: str, units: list[_Unit], first: int, last: int) -> _Unit:
    unit = next((unit for unit in units if unit.name == every), _DAYS)
    if (count := unit.needed(first, last)) > MOST_ASKED_FOR:
        raise MoodringError(
            f"the messages span {count:,} {unit.name}s, and a report has at most {MOST_ASKED_FOR:,} periods: "
            "give --every a longer period, or leave it out"
        )
    return unit


def _suitable(units: list[_Unit], first: int, last: int, messages: int) -> _Unit:
    if _WEEK <= _DAYS.needed(first, last) <= _MOST:
        return _DAYS
    most = min(max(messages // _MESSAGES_A_PERIOD, _FEWEST), _MOST)
    return next((unit for unit in units if unit.needed(first, last) <= most), units[-1])
