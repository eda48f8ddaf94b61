"""Reading a column of times, in the forms that tables have them, a whole column at once."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files import as_text
from moodring.files.options import DATE_ORDERS

UNKNOWN = np.iinfo(np.int64).min
HOUR, DAY = 60, 24 * 60
# Exports put the first day of year 1, of 1900 or of 1970, or the last of 9999, where they know no time.
EARLIEST, LATEST = np.array(["1900-01-02", "2200-01-01"], "datetime64[m]").astype(np.int64)
_MONTHS = pa.array("jan feb mar apr may jun jul aug sep oct nov dec".split())

_GAP = "[ \u00a0\u202f]"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_NAME = r"(?P<name>[a-z]{3})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_CLOCK = (
    rf"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.]\d\d(?:[.,]\d+)?)?{_GAP}?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?(?P<zone>[a-z]{1,4})? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_THEN_CLOCK = rf"(?:(?:t|,? +(?:at |- )?){_CLOCK})?"
_SHAPES = [
    rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_THEN_CLOCK}",
    rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{{4}}|\d\d){_THEN_CLOCK}",
    rf"{_WEEKDAY}{_NAME} +{_DAY} {_CLOCK} (?P<year>\d{{4}})",
    rf"{_WEEKDAY}{_DAY}[ -]{_NAME},?[ -](?P<year>\d{{4}}|\d\d){_THEN_CLOCK}",
    rf"{_WEEKDAY}{_NAME} {_DAY},? (?P<year>\d{{4}}){_THEN_CLOCK}",
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
]
_SINCE_1970 = r"^(?:\d{9,19}(?:\.\d+)?|\d\.\d+e\+(?:9|1\d))$"
_LAST_OFFSET = re.compile(r"([+-])(\d\d):?(\d\d)?$")
_ANY_DAY = "2000-01-03"


class Times(NamedTuple):
    # Minutes since 1970. Under None or, if some dates could be day first or month first, under each order.
    readings: dict[str | None, np.ndarray]
    zoned: np.ndarray  # bool: whether a cell has an offset, and so was read in UTC
    offsets: set[int]  # those that occur, in minutes ahead of UTC


def time_cells(column: pa.Array) -> pa.Array:
    """A column of any type as dates, timestamps or trimmed strings, with a null for each blank."""
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return column
    cells = pc.utf8_trim_whitespace(as_text(column))
    return pc.if_else(pc.equal(cells, ""), None, cells)


def read_times(cells: pa.Array) -> Times:
    """`cells` come from `time_cells`."""
    return _written(cells) if cells.type == pa.string() else _typed(cells)


def times_of_day(column: pa.Array) -> np.ndarray:
    """Minutes since midnight, for cells such as `2:07 PM`."""
    dated = pc.binary_join_element_wise(_ANY_DAY, pc.ascii_lower(time_cells(as_text(column))), " ")
    times = _matched(pc.if_else(pc.match_substring(dated, ":"), dated, None))
    minutes, midnight = times.readings[None], np.datetime64(_ANY_DAY, "m").astype(np.int64)
    return np.where((minutes == UNKNOWN) | times.zoned, UNKNOWN, minutes - midnight)


def spelled_offset(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // HOUR:02}:{abs(minutes) % HOUR:02}"


def _likely(minutes: np.ndarray) -> np.ndarray:
    return np.where((minutes < EARLIEST) | (minutes >= LATEST) | (minutes == 0), UNKNOWN, minutes)


def _typed(column: pa.Array) -> Times:
    minutes = _likely(_minutes(column))
    zoned = (minutes != UNKNOWN) & bool(getattr(column.type, "tz", None))
    offsets = {0} if zoned.any() else set()
    if offsets and column.type.tz != "UTC":
        with suppress(pa.ArrowInvalid):  # a machine may have no table of zones
            offsets = set(np.unique((_minutes(pc.local_timestamp(column)) - minutes)[zoned]).tolist())
    return Times({None: minutes}, zoned, offsets)


def _minutes(column: pa.Array) -> np.ndarray:
    return column.to_numpy(zero_copy_only=False).astype("datetime64[m]").astype(np.int64)


def _last_offsets(cells: pa.Array) -> set[int]:
    """Of times in ISO 8601 that all have a zone."""
    is_utc = pc.ends_with(cells, "Z")
    endings = pc.utf8_slice_codeunits(cells.filter(pc.invert(is_utc)), -len("+00:00")).unique().to_pylist()
    parts = [found.groups("0") for found in map(_LAST_OFFSET.search, endings) if found]
    offsets = {int(f"{sign}1") * (int(hours) * HOUR + int(minutes)) for sign, hours, minutes in parts}
    return offsets | {0} if pc.any(is_utc).as_py() else offsets


def _written(cells: pa.Array) -> Times:
    for zone in ("UTC", None):
        with suppress(pa.ArrowInvalid):
            cells.drop_null()[:1].cast(pa.timestamp("us", zone))  # a cast that fails is slow for every cell
            times = _typed(cells.cast(pa.timestamp("us", zone)))
            return times._replace(offsets=_last_offsets(cells.filter(times.zoned))) if zone else times
    return _matched(pc.ascii_lower(cells))


def _matched(cells: pa.Array) -> Times:
    both = np.full((len(DATE_ORDERS), len(cells)), UNKNOWN)
    numeric = pc.match_substring_regex(cells, _SINCE_1970).fill_null(False)
    is_number = numeric.to_numpy(zero_copy_only=False)
    both[:, is_number] = _since_1970(cells.filter(numeric).cast(pa.float64()).to_numpy())
    zoned, ahead, left = is_number.copy(), np.zeros(len(cells), np.int64), np.flatnonzero(~is_number)
    for shape in _SHAPES:
        found = pc.extract_regex(cells.take(left), f"^{shape}$")
        fits = found.is_valid().to_numpy(zero_copy_only=False)
        if fits.any():
            parts = _Parts(found.filter(fits))
            rows, left = left[fits], left[~fits]
            both[:, rows], zoned[rows], ahead[rows] = (
                _likely(parts.minutes()),
                parts.has_zone(),
                parts.ahead(),
            )
    zoned &= (both != UNKNOWN).any(axis=0)
    orders: Sequence[str | None] = [None] if np.array_equal(*both) else DATE_ORDERS
    return Times(dict(zip(orders, both, strict=False)), zoned, set(np.unique(ahead[zoned]).tolist()))


def _since_1970(numbers: np.ndarray) -> np.ndarray:
    """Seconds, or thousandths, millionths or billionths of one: only one of them gives a likely year."""
    thousands = np.searchsorted([1e11, 1e14, 1e17], numbers)
    return _likely((numbers // (60 * 1000.0**thousands)).astype(np.int64))


class _Parts:
    """The named groups of one shape."""

    def __init__(self, found: pa.StructArray) -> None:
        self._groups = dict(zip((field.name for field in found.type), found.flatten(), strict=True))

    def minutes(self) -> np.ndarray:
        """`[orders, cells]`, or one row for both."""
        if "first" in self._groups:
            first, second = self._number("first"), self._number("second")
            days = self._days(np.stack([second, first]), np.stack([first, second]))
        elif "name" in self._groups:
            month = pc.index_in(self._groups["name"], _MONTHS).fill_null(-1).to_numpy() + 1
            days = self._days(month, self._number("day"))
        else:
            days = self._days(self._number("month"), self._number("day"))
        hour, minute = self._number("hour"), self._number("minute")
        hour = np.where(self._is("half", "a", "p"), hour % 12 + 12 * self._is("half", "p"), hour)
        real = (days != UNKNOWN) & (hour < 24) & (minute < HOUR)
        return np.where(real, days * DAY + hour * HOUR + minute - self.ahead(), UNKNOWN)

    def ahead(self) -> np.ndarray:
        return (self._number("hours") * HOUR + self._number("minutes")) * (1 - 2 * self._is("sign", "-"))

    def has_zone(self) -> np.ndarray:
        return self._is("sign", "+", "-") | self._is("zone", "z", "utc", "gmt")

    def _days(self, month: np.ndarray, day: np.ndarray) -> np.ndarray:
        year = self._number("year")
        short = pc.binary_length(self._groups["year"]).to_numpy() == 2
        year = year + short * np.where(year < 69, 2000, 1900)  # as POSIX reads two digits
        months = (year - 1970) * 12 + month - 1
        start, end = (
            (months + n).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64) for n in (0, 1)
        )
        return np.where(
            (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start), start + day - 1, UNKNOWN
        )

    def _number(self, name: str) -> np.ndarray:
        if name not in self._groups:
            return np.zeros(1, np.int64)
        return pc.ascii_lpad(self._groups[name], 1, "0").cast(pa.int64()).to_numpy()

    def _is(self, name: str, *values: str) -> np.ndarray:
        if name not in self._groups:
            return np.zeros(1, np.bool_)
        return pc.is_in(self._groups[name], pa.array(values)).to_numpy(zero_copy_only=False)
