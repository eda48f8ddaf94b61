"""The four columns that every platform's export becomes, and the clean-up that platforms share."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.columns import as_text
from moodring.files.source import Source

# Seconds since 1970; or ISO 8601 for a local time whose zone is not known.
Time = float | str | None
Post = tuple[str | None, str | None, Time, str]

SCHEMA = pa.schema([(name, pa.string()) for name in ("id", "author", "time", "text")])

# The ampersand comes last, or `&amp;lt;` would be undone twice.
ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}

_YEAR_1, _YEAR_10000 = -62_135_596_800, 253_402_300_800
_LINE_BREAK = re.compile(r"<(?:(?i:br)\b[^<>]*+>|/(?i:li)>\s*+(?=<(?i:li)\b))")
_BLOCK_TAG = r"</?(?i:p|blockquote|pre|ul|ol|h[1-6]|div)\b[^<>]*+>\s*+"
_PARAGRAPH_BREAK = re.compile(f"{_BLOCK_TAG}(?:{_BLOCK_TAG})*+")  # a fixed first character is found fast
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")


def post_batch(source: Source, found: Sequence[Post | None]) -> pa.RecordBatch:
    """None stands for an event, which is counted and gives no row."""
    posts = list(filter(None, found))
    source.events += len(found) - len(posts)
    ids, authors, times, texts = ([post[position] for post in posts] for position in range(len(SCHEMA)))
    seconds = np.floor(np.array([None if type(time) is str else time for time in times], float))
    known = (seconds >= _YEAR_1) & (seconds < _YEAR_10000)
    instants = pa.array(np.where(known, seconds, 0).astype("datetime64[s]"), mask=~known).cast(pa.string())
    in_utc = pc.binary_join_element_wise(pc.replace_substring(instants, " ", "T"), "Z", "")
    local = pa.array([time if type(time) is str else None for time in times], pa.string())
    return pa.record_batch([ids, authors, pc.coalesce(local, in_utc), texts], schema=SCHEMA)


def posts_of_rows(
    source: Source, batches: Iterator[pa.RecordBatch], post: Callable[[dict[str, Any]], Post]
) -> Iterator[pa.RecordBatch]:
    """For an export that is a table."""
    number = 0
    for batch in batches:
        posts = []
        for row in pa.record_batch(list(map(as_text, batch.columns)), batch.schema.names).to_pylist():
            number += 1
            try:
                posts.append(post(row))
            except (KeyError, ValueError) as error:
                source.reject(
                    f"record {number}", f"it has no {error}" if type(error) is KeyError else str(error)
                )
        yield post_batch(source, posts)


def time_of(stamp: str | None) -> Time:
    """Read ISO 8601, with or without a zone."""
    if not stamp:
        return None
    moment = datetime.fromisoformat(stamp.replace(" UTC", "Z"))
    return moment.isoformat(timespec="seconds") if moment.tzinfo is None else moment.timestamp()


def joined(*parts: str | None) -> str:
    """The parts of one message, a line each, without the blank and the repeated."""
    return "\n".join(dict.fromkeys(filter(None, parts)))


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
