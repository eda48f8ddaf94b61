"""A chat exported from WhatsApp on Android or iOS, whatever the phone's language and region."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from functools import lru_cache

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.formats import Layout
from moodring.files.formats.whatsapp_phrases import AFTERNOON, MORNING, android_text, ios_text
from moodring.files.lines import Lines, decoded, whole_lines
from moodring.files.posts import Post, post_batches
from moodring.files.source import Source

_CHAT = re.compile(r"_chat\.txt")
LAYOUT = Layout(_CHAT, _CHAT, extras=re.compile(r"\d{8}-[^/]*"))  # attachments are numbered

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2068\u2069\ufeff"
_GAP = rf"[ \u00a0\u202f{_MARKS}]"
_HALF = f"(?i:{MORNING}|{AFTERNOON})"
_DATE = rf"\d{{1,4}}{_GAP}?[-./]{_GAP}?\d{{1,2}}{_GAP}?[-./]{_GAP}?\d{{1,4}}"
_CLOCK = rf"(?:{_HALF}{_GAP}?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:{_GAP}*{_HALF})?"
_STAMP = rf"(?P<date>{_DATE})\.?(?:{_GAP}г\.)?[,،]?{_GAP}+(?:(?:à|às|um|klo|kl\.){_GAP})?(?P<clock>{_CLOCK})"
_IOS = re.compile(rf"(?P<mark>[{_MARKS}]*)\[{_GAP}*{_STAMP}{_GAP}*\]{_GAP}")
_ANDROID = re.compile(rf"(?P<mark>[{_MARKS}]*){_STAMP}{_GAP}+[-–]{_GAP}")
_WITHOUT_MARKS = dict.fromkeys(map(ord, _MARKS)) | {0xA0: " ", 0x202F: " ", 0x2011: "-"}
_QUOTES = re.compile('["“”„«»]')
_DIGITS = re.compile(r"\d+")
_HALF_DAY = re.compile(f"(?i:({AFTERNOON})|{MORNING})")
_BUDDHIST_ERA = 543  # Thai phones count years from it


def recognises(source: Source) -> bool:
    return _stamp(source) is not None


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    (source,) = sources
    stamp = _stamp(source)
    if stamp is None:
        raise MoodringError(f"{source.name} does not start with a date and a time, as a WhatsApp chat does")
    chat = _Chat(source, stamp, _is_day_first(source, stamp))
    return post_batches(chat.posts())


def _stamp(source: Source) -> re.Pattern[str] | None:
    """A chat starts with a stamp, and one of its first lines has a sender."""
    lines = source.head().decode(errors="replace").lstrip().splitlines()
    for stamp in (_IOS, _ANDROID):
        if lines and stamp.match(lines[0]):
            rests = [line[found.end() :] for line in lines if (found := stamp.match(line))]
            if source.options.format or any(": " in rest or "WhatsApp" in rest for rest in rests):
                return stamp
    return None


def _numbers(text: str) -> list[int]:
    return list(map(int, _DIGITS.findall(text)))


def _is_day_first(source: Source, stamp: re.Pattern[str]) -> bool:
    if source.options.dates is not None:
        return source.options.dates == "day-first"
    example = None
    starts = re.compile(f"^{stamp.pattern}", re.MULTILINE)
    with suppress(EOFError):
        for lines in whole_lines(source, source.lookahead()):
            for text in dict.fromkeys(
                found["date"] for found in starts.finditer(lines.data.decode(errors="replace"))
            ):
                first, second, _ = _numbers(text)
                # No region writes the month first with dots.
                if max(first, second) > 12 or "." in text:
                    return second <= 12
                example = example or (text if first != second else None)
    if example:
        raise MoodringError(
            f"{source.name} has dates, such as {example}, that could be day or month first: "
            "give --dates day-first or --dates month-first"
        )
    return True


@lru_cache(maxsize=64)
def _iso_date(text: str, day_first: bool) -> str:
    first, second, third = _numbers(text)
    if first > 31:
        year, month, day = first, second, third
    else:
        year, month, day = (third, second, first) if day_first else (third, first, second)
    year += 2000 if year < 100 else -_BUDDHIST_ERA if year > 2500 else 0
    return date(year, month, day).isoformat()


@lru_cache(maxsize=2**17)
def _iso_clock(text: str) -> str:
    hour, minute, second = (*_numbers(text), 0)[:3]
    if half := text.strip("0123456789:.") and _HALF_DAY.search(text):
        hour = hour % 12 + 12 * bool(half[1])
    return time(hour, minute, second).isoformat()


class _Chat:
    """Gathers lines into messages, since one may run on over any number of lines."""

    def __init__(self, source: Source, stamp: re.Pattern[str], day_first: bool) -> None:
        self._source, self._stamp, self._day_first = source, stamp, day_first
        self._start: re.Match[str] | None = None
        self._time = ""
        self._lines: list[str] = []
        self._size = 0

    def posts(self) -> Iterator[list[Post]]:
        yield from map(self._finished_by, whole_lines(self._source, self._source.blocks()))
        yield self._finish()

    def _finished_by(self, lines: Lines) -> list[Post]:
        posts: list[Post] = []
        for index, line in enumerate(decoded(self._source, lines)):
            if line is None:
                continue
            if start := self._stamp.match(line):
                posts += self._finish()
                self._begin(start, lines, index)
                continue
            self._lines.append(line)
            self._size += len(line) + 1
            if self._size > limits.RECORD_BYTES:
                raise self._source.error(lines.place(index), limits.RECORD_TOO_LONG)
        return posts

    def _begin(self, start: re.Match[str], lines: Lines, index: int) -> None:
        self._start, self._lines, self._size = start, [start.string[start.end() :]], 0
        try:
            self._time = f"{_iso_date(start['date'], self._day_first)}T{_iso_clock(start['clock'])}"
        except ValueError:
            self._start = None
            order = "day" if self._day_first else "month"
            self._source.reject(
                lines.place(index), f"{start['date']} {start['clock']} is no time, read {order} first"
            )

    def _finish(self) -> list[Post]:
        """The message in hand, unless it is one of WhatsApp's own."""
        if self._start is None:
            return []
        author, colon, first = self._lines[0].partition(": ")
        if not colon and author.endswith(":"):
            author, colon = author[:-1], ":"
        # `Ann changed the subject to "Re: Friday"` has a colon, but only inside a quotation.
        if not colon or len(_QUOTES.findall(author)) % 2:
            return []
        body = "\n".join([first, *self._lines[1:]]).strip(" \n")
        text = ios_text(body, bool(self._start["mark"])) if self._stamp is _IOS else android_text(body)
        author = author if author.isascii() else author.translate(_WITHOUT_MARKS)
        return [] if text is None else [(None, author.strip(), self._time, text)]
