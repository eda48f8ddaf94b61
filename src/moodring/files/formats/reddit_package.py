"""The data that Reddit gives an account's owner. Only posts and comments are read, and no private message."""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from moodring.files.formats import Layout, delimited
from moodring.files.formats.reddit import whole_text
from moodring.files.posts import Post, posts_of_rows, time_of
from moodring.files.source import Source

_MESSAGES = r"(?:comments|posts)\.csv"
LAYOUT = Layout(_MESSAGES, _MESSAGES, extras=r"[a-z_]+\.csv")


def recognises(source: Source) -> bool:
    return bool(re.match(rb"id,permalink,date,(?:ip,)?subreddit,[\w,]*\bbody\b", source.head()))


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    for source in sources:
        yield from posts_of_rows(source, delimited.read(source), _post)


def _post(row: dict[str, Any]) -> Post:
    return row["id"], None, time_of(row["date"]), whole_text(row.get("title"), row["body"])
