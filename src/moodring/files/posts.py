"""The four columns that every platform's export becomes, and the clean-up that platforms share."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files import limits
from moodring.files.packed import Packed

# An instant, maybe as seconds since 1970; or ISO 8601 for a local time whose zone is not known.
Time = datetime | float | str | None
Post = tuple[str | None, str | None, Time, str]

SCHEMA = pa.schema([(name, pa.string()) for name in ("id", "author", "time", "text")])

# The ampersand comes last, or `&amp;lt;` would be undone twice.
ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}

_YEAR_1, _YEAR_10000 = -62_135_596_800, 253_402_300_800
_DATE_END, _CLOCK_END = len("2024-03-05"), len("2024-03-05T12:00:00")
_from_iso = datetime.fromisoformat
_LINE_BREAK = re.compile(r"<(?:(?i:br)\b[^<>]*+>|/(?i:li)>\s*+(?=<(?i:li)\b))")
_BLOCK_TAG = r"</?(?i:p|blockquote|pre|ul|ol|h[1-6]|div)\b[^<>]*+>\s*+"
_PARAGRAPH_BREAK = re.compile(f"{_BLOCK_TAG}(?:{_BLOCK_TAG})*+")  # a fixed first character is found fast
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")


def post_batches(found: Iterable[Sequence[Post]]) -> Iterator[pa.RecordBatch]:
    """Posts are packed as they come, while they are still in the processor's cache."""
    packed = Packed(len(SCHEMA))
    for posts in found:
        packed.add(posts)
        if packed.size >= limits.BLOCK_BYTES:
            yield _batch(packed)
    yield _batch(packed)


def _batch(packed: Packed) -> pa.RecordBatch:
    (ids, authors, local, texts), seconds = packed.take()
    times = _in_utc(np.floor(seconds))
    times = times if local.null_count == len(local) else pc.coalesce(local, times)
    return pa.record_batch([ids, authors, times, texts], schema=SCHEMA)


def _in_utc(seconds: np.ndarray) -> pa.Array:
    known = (seconds >= _YEAR_1) & (seconds < _YEAR_10000)
    plain = pa.array(np.where(known, seconds, 0).astype(np.int64), pa.timestamp("s")).cast(pa.string())
    # Every stamp has one length, so the two letters that Arrow leaves out go in by position.
    stamps = np.empty((len(seconds), _CLOCK_END + 1), np.uint8)
    clocks = np.frombuffer(plain.buffers()[2], np.uint8, len(seconds) * _CLOCK_END)
    stamps[:, :_CLOCK_END] = clocks.reshape(-1, _CLOCK_END)
    stamps[:, _DATE_END], stamps[:, _CLOCK_END] = b"TZ"
    offsets = np.arange(0, stamps.size + 1, _CLOCK_END + 1, dtype=np.int32)
    buffers = map(pa.py_buffer, (np.packbits(known, bitorder="little"), offsets, stamps.ravel()))
    return pa.Array.from_buffers(pa.string(), len(seconds), list(buffers))


def time_of(stamp: str | None) -> Time:
    """Read ISO 8601, with or without a zone."""
    if not stamp:
        return None
    moment = _from_iso(stamp)
    return moment.isoformat(timespec="seconds") if moment.tzinfo is None else moment


def unescaped(text: str) -> str:
    """Undo the escapes of X, Reddit and Slack. Any other entity is something that the author typed."""
    if "&" in text:
        for escape, character in ESCAPES.items():
            text = text.replace(escape, character)
    return text


def html_to_text(markup: str) -> str:
    text = markup.removeprefix("<p>").removesuffix("</p>")
    if "<" in text or text[:1].isspace():  # most posts are one plain paragraph
        text = _TAG.sub("", _PARAGRAPH_BREAK.sub("\n\n", _LINE_BREAK.sub("\n", markup)))
    return html.unescape(text.strip("\n").replace("&#39;", "'"))  # the commonest entity by far
