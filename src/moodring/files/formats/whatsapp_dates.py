"""The stamps of a WhatsApp chat, in any region's order."""

import re
from contextlib import suppress
from datetime import date, time
from functools import lru_cache

from moodring.errors import MoodringError
from moodring.files.formats.whatsapp_phrases import AFTERNOON, MORNING
from moodring.files.lines import whole_lines
from moodring.files.source import Source

_PLACES = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}  # of year, month, day
_HALF_DAY = re.compile(f"(?i:({AFTERNOON})|{MORNING})")
_BUDDHIST_ERA = 543  # Thai phones count years from it
_FIRST_YEAR = 2009
_DAYS_ENOUGH = 40
_TIGHTER = 10


def date_order(source: Source, stamp: re.Pattern[str]) -> str:
    """The order in which the chat's dates all exist. A wrong place for the year spreads them over years."""
    days: dict[str, list[date]] = {order: [] for order in _PLACES}
    starts, seen = re.compile(f"^{stamp.pattern}", re.MULTILINE), dict[str, None]()
    with suppress(EOFError):
        for lines in whole_lines(source, source.lookahead()):
            for text in (found["date"] for found in starts.finditer(lines.data.decode(errors="replace"))):
                if text not in seen:
                    seen[text] = None
                    read = {order: day for order in days if (day := _plausible(text, order))}
                    days = {order: [*days[order], day] for order, day in read.items()} or days
            if len(seen) > _DAYS_ENOUGH and not {"day-first", "month-first"} <= days.keys():
                break
    spans = {order: (max(found) - min(found)).days for order, found in days.items() if found}
    if "year-first" in spans and all(
        _TIGHTER * spans["year-first"] < n for o, n in spans.items() if o != "year-first"
    ):
        order = "year-first"
    else:
        order = next(iter(days))
    differing = [text for text in seen if len({_plausible(text, each) for each in days}) > 1]
    is_open = order == "day-first" and days[order] != days.get("month-first", days[order])
    if is_open and "." not in differing[0]:
        raise MoodringError(
            f"{source.name} has dates, such as {differing[0]}, that could be day or month first: "
            "give --dates day-first or --dates month-first"
        )
    if differing:
        source.note(
            f"Read dates such as {differing[0]} {order} in {source.name}. If that is wrong, give --dates"
        )
    return order


def _plausible(text: str, order: str) -> date | None:
    with suppress(ValueError):
        return day if _FIRST_YEAR <= (day := read_date(text, order)).year <= date.today().year + 1 else None
    return None


@lru_cache(maxsize=64)
def read_date(text: str, order: str) -> date:
    numbers = _numbers(text)
    year, month, day = (numbers[place] for place in _PLACES["year-first" if numbers[0] > 99 else order])
    return date(year + (2000 if year < 100 else -_BUDDHIST_ERA if year > 2500 else 0), month, day)


@lru_cache(maxsize=2**17)
def read_clock(text: str) -> time:
    hour, minute, second = (*_numbers(text), 0)[:3]
    if half := text.strip("0123456789:.") and _HALF_DAY.search(text):
        hour = hour % 12 + 12 * bool(half[1])
    return time(hour, minute, second)


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", text)))
