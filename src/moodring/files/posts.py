"""The four columns that every platform's export becomes, and the clean-up that platforms share."""

import html
import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Seconds since 1970 for an instant; ISO 8601 for a local time whose zone is not known.
Time = float | str | None
Post = tuple[str | None, str | None, Time, str]

SCHEMA = pa.schema([(name, pa.string()) for name in ("id", "author", "time", "text")])

# The ampersand comes last, or `&amp;lt;` would be undone twice.
ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}

_YEAR_1, _YEAR_10000 = -62_135_596_800, 253_402_300_800
_LINE_BREAK = re.compile(r"<br\b[^<>]*>|</li>\s*(?=<li\b)", re.IGNORECASE)
_PARAGRAPH_BREAK = re.compile(r"(?:</?(?:p|blockquote|pre|ul|ol|h[1-6]|div)\b[^<>]*>\s*)+", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def post_batch(posts: Sequence[Post]) -> pa.RecordBatch:
    ids, authors, times, texts = zip(*posts, strict=True) if posts else ((),) * 4
    columns = [pa.array(ids, pa.string()), pa.array(authors, pa.string()), _iso(times)]
    return pa.record_batch([*columns, pa.array(texts, pa.string())], schema=SCHEMA)


def _iso(times: Sequence[Time]) -> pa.Array:
    if str in map(type, times):
        local = pa.array([time if isinstance(time, str) else None for time in times], pa.string())
        return pc.coalesce(local, _iso([None if isinstance(time, str) else time for time in times]))
    seconds = np.floor(np.array(times, np.float64))
    known = (seconds >= _YEAR_1) & (seconds < _YEAR_10000)
    stamps = pa.array(np.where(known, seconds, 0).astype(np.int64), pa.timestamp("s"), mask=~known)
    return pc.binary_join_element_wise(
        pc.binary_replace_slice(stamps.cast(pa.string()), 10, 11, "T"), "Z", ""
    )


def time_of(stamp: str | None) -> Time:
    """Read ISO 8601, with or without a zone."""
    if not stamp:
        return None
    moment = datetime.fromisoformat(stamp)
    return moment.timestamp() if moment.tzinfo else moment.isoformat(timespec="seconds")


def unescaped(text: str) -> str:
    """Undo the escapes of X, Reddit and Slack. Any other entity is something that the author typed."""
    if "&" in text:
        for escape, character in ESCAPES.items():
            text = text.replace(escape, character)
    return text


def html_to_text(markup: str) -> str:
    text = _TAG.sub("", _PARAGRAPH_BREAK.sub("\n\n", _LINE_BREAK.sub("\n", markup)))
    return html.unescape(text.strip("\n"))
