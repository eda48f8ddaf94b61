"""A log whose messages start with a time and, as a rule, a name: IRC, Twitch, games and the like."""

import re
from collections.abc import Iterator
from contextlib import suppress

import pyarrow as pa

from moodring.files.posts import Post, Time, post_batch, time_of
from moodring.files.source import Source
from moodring.files.stamped import Entry, entries

_DAY = r"(?:[A-Z][a-z]{2},? )?(?:[A-Z][a-z]{2,8} +\d\d?|\d\d? [A-Z][a-z]{2,8})(?:,? \d{4})?"
_DATE = rf"\d{{1,4}}[-/.]\d\d?(?:[-/.]\d{{1,4}})?|{_DAY}"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:\W?[AaPp][Mm]\b)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d)\b)?"
_START = re.compile(
    rf"(?P<open>[\[(<])?(?P<time>(?>(?:(?P<date>{_DATE})(?:T|,? +(?:at )?))?{_CLOCK})|1\d{{9}}(?:\.\d+)?)"
    r"[\])>]?(?::| [-|–])? +(?:\[[^\]]{1,40}\]:? +|#\S+ +|(?:INFO|DEBUG|WARN\w*|ERROR) +(?:- )?)*"
    r"(?:<[ @+%]?(?P<nick>[^<>]{1,40})>:? ?|(?P<event>\*\*\*|-!-|<--|-->)"
    r"|(?P<name>(?:\S+ ){0,3}?\S+?(?=: | \| )|\S+(?= - ))(?::| [|-]) )?"
    r"|(?P<notice>--- (?:Log|Day) )"
)
_LINES_JUDGED = 20


def recognises(source: Source) -> bool:
    """A bare clock proves nothing: `10:30 is too early` is a message."""
    lines = list(filter(None, source.head()[:10_000].decode(errors="replace").splitlines()))[:_LINES_JUDGED]
    found = [
        bool((start := _START.match(line)) and any(start.group("open", "date", "nick", "name", "notice")))
        for line in lines
    ]
    is_log = 2 * sum(found) > len(found) or (found[:1] == [True] and 4 * sum(found) > len(found) > 2)
    return is_log and source.suffix not in (".csv", ".tsv")


def read(source: Source) -> Iterator[pa.RecordBatch]:
    if not source.options.format:
        source.note(
            f"Took the time and name off each line of {source.name}. To keep them, give --format lines"
        )
    return (post_batch(source, list(map(_post, found))) for found in entries(source, source.blocks(), _START))


def _post(entry: Entry) -> Post | None:
    if entry.start is None:
        return None, None, None, entry.body.strip()
    if entry.start["event"] or entry.start["notice"]:
        return None
    return None, entry.start["nick"] or entry.start["name"], _time(entry.start["time"]), entry.body.strip()


def _time(stamp: str) -> Time:
    """Only a date with its year first says for certain which day it is."""
    with suppress(ValueError):
        return time_of(stamp.replace("/", "-")) if ":" in stamp else float(stamp)
    return None
