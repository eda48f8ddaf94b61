"""A chat exported from WhatsApp on Android or iOS, whatever the phone's language and region."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import starmap

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.formats import Layout
from moodring.files.formats.whatsapp_dates import date_order, read_clock, read_date
from moodring.files.formats.whatsapp_phrases import AFTERNOON, MORNING, android_text, ios_text
from moodring.files.posts import Post, post_batch
from moodring.files.source import Source
from moodring.files.stamped import Entry, entries

LAYOUT = Layout(r"_chat\.txt", r"_chat\.txt", extras=r"\d{8}-[^/]*")  # attachments are numbered

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2068\u2069\ufeff"
_GAP = rf"[ \u00a0\u202f{_MARKS}]"
_HALF = f"(?i:{MORNING}|{AFTERNOON})"
_DATE = rf"\d{{1,4}}{_GAP}?[-./]{_GAP}?\d{{1,2}}{_GAP}?[-./]{_GAP}?\d{{1,4}}"
_CLOCK = rf"(?:{_HALF}{_GAP}?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:{_GAP}*{_HALF})?"
_STAMP = rf"(?P<date>{_DATE})\.?(?:{_GAP}г\.)?[,،]?{_GAP}+(?:(?:à|às|um|klo|kl\.){_GAP})?(?P<clock>{_CLOCK})"
_SENDER = r"(?:(?P<sender>[^\n]+?):(?:[ \u00a0]|$))?"
_LEAD = rf"(?P<inner>\x1e)?(?P<mark>[{_MARKS}]*)"
_IOS = re.compile(rf"{_LEAD}\[{_GAP}*{_STAMP}{_GAP}*\]{_GAP}{_SENDER}")
_OLD_IOS = re.compile(rf"{_LEAD}{_STAMP}:{_GAP}{_SENDER}")
_ANDROID = re.compile(rf"{_LEAD}{_STAMP}{_GAP}+[-–]{_GAP}{_SENDER}")
_WITHOUT_MARKS = dict.fromkeys(map(ord, _MARKS)) | {0xA0: " ", 0x202F: " ", 0x2011: "-"}
# `Ann changed the subject to "Re: Friday"` has a colon, but only inside a quotation.
_QUOTES = '"“”„«»'
_QUOTING = re.compile(rf"\S+ \S+ .{{1,200}} [{_QUOTES}][^{_QUOTES}]*: .*[{_QUOTES}]")

# iOS ends a message with CRLF, and a line inside one with LF alone. Such a line is flagged as inner.
_OPENING = rb"(?=(?:\xe2\x80\x8e)?(?:\[|\d+[-./]))"
_INNER_LINE = re.compile(rb"(?<=[^\r])\n" + _OPENING)
# A pasted message is older than the one that holds it. One that arrived late is a little older too.
_DELAY, _LONGEST_DELAY = timedelta(minutes=65), timedelta(days=1)
_MOST_PASTED = 50
_JUDGED_BYTES = 200_000
_IN_LOG = re.compile(r"<|\[|#\S+ |(?:INFO|DEBUG|WARN\w*|ERROR)\b")


def recognises(source: Source) -> bool:
    return _stamp(source) is not None


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    (source,) = sources
    stamp = _stamp(source)
    if stamp is None:
        raise MoodringError(f"{source.name} does not start with a date and a time, as a WhatsApp chat does")
    chat, blocks = _Chat(source, stamp), source.blocks()
    if stamp is not _ANDROID and re.search(rb"\r\n(?:\Z|%b)" % _OPENING, source.head()):
        blocks = (_INNER_LINE.sub(b"\n\x1e", block) for block in blocks)
    for found in entries(source, blocks, stamp):
        posts = [post for entry in found for post in chat.add(entry)]
        yield post_batch(source, posts + (chat.finish() if source.is_waiting else []))
    yield post_batch(source, chat.finish())


def _stamp(source: Source) -> re.Pattern[str] | None:
    """A chat starts with a stamp, and has senders. A log may have such a stamp, before other things."""
    lines = source.head()[:_JUDGED_BYTES].decode(errors="replace").lstrip().splitlines()
    for stamp in (_IOS, _ANDROID, _OLD_IOS):
        if lines and stamp.match(lines[0]):
            senders = [start["sender"] for start in map(stamp.match, lines) if start]
            named = [sender for sender in senders if sender and not _IN_LOG.match(sender)]
            is_chat = named if stamp is _ANDROID else 2 * len(named) >= len(senders)
            if is_chat or source.options.format or "WhatsApp" in lines[0]:
                return stamp
    return None


class _Chat:
    """Holds a message until the next shows whether any older ones were pasted into it."""

    def __init__(self, source: Source, stamp: re.Pattern[str]) -> None:
        self._source, self._stamp = source, stamp
        self._order = source.options.dates or date_order(source, stamp)
        self._held: list[tuple[re.Match[str], str, datetime]] = []
        self._senders: set[str] = set()

    def add(self, entry: Entry) -> list[Post | None]:
        """The messages that `entry` brings to an end."""
        if (start := entry.start) is None:
            return []
        try:
            time = datetime.combine(read_date(start["date"], self._order), read_clock(start["clock"]))
        except ValueError:
            if not start["inner"]:
                fault = f"{start['date']} {start['clock']} is no time, read {self._order.replace('-', ' ')}"
                self._source.reject(f"line {entry.line}", fault)
                return []
            time = datetime.min  # pasted from a phone of another region
        posts = [] if self._held and self._is_pasted(start, entry.body, time) else self.finish()
        self._held.append((start, entry.body, time))
        return posts

    def finish(self) -> list[Post | None]:
        held, self._held = self._held, []
        if len(held) > 1 and (len(held) <= _MOST_PASTED or held[-1][0]["inner"]):
            self._source.note(
                f"Took older lines in {self._source.name} as pasted into the message above them"
            )
            (start, body, time), *pasted = held
            held = [(start, "\n".join([body, *(inner[0] + text for inner, text, _ in pasted)]), time)]
        self._senders.update(start["sender"] for start, _, _ in held)
        return list(starmap(self._post, held))

    def _is_pasted(self, start: re.Match[str], body: str, time: datetime) -> bool:
        host, words, latest = self._held[0]
        if time >= latest or start["inner"]:
            return time < latest
        if len(self._held) > _MOST_PASTED or not (
            self._post(start, body, time) and self._post(*self._held[0])
        ):
            return False
        is_announced = len(self._held) > 1 or words.rstrip().endswith(":") or self._stamp.match(words)
        is_stranger = start["sender"] not in self._senders and start["sender"] != host["sender"]
        return bool(is_announced) or latest - time > (_DELAY if is_stranger else _LONGEST_DELAY)

    def _post(self, start: re.Match[str], body: str, time: datetime) -> Post | None:
        """None for one of WhatsApp's own notices."""
        sender = start["sender"]
        if not sender or (sum(map(sender.count, _QUOTES)) % 2 and _QUOTING.match(f"{sender}: {body}")):
            return None
        body = body.replace("\n\x1e", "\n").replace("\u2068", "").replace("\u2069", "").strip(" \n")
        text = android_text(body) if self._stamp is _ANDROID else ios_text(body, bool(start["mark"]))
        author = (sender if sender.isascii() else sender.translate(_WITHOUT_MARKS)).strip()
        return None if text is None else (None, author, time.isoformat(), text)
