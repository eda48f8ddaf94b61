"""The data package that Discord gives an account's owner. It has only the owner's own messages."""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from moodring.files.formats import Layout, delimited, json_table
from moodring.files.formats.discord import readable
from moodring.files.json_records import first_records
from moodring.files.posts import Post, posts_of_rows, time_of
from moodring.files.source import Source

_MESSAGES = r"(?:[^/]+/)?c?\d+/messages\.(?:json|csv)"  # the top folders are named in the account's language
LAYOUT = Layout(_MESSAGES, _MESSAGES, extras=r"[^/]+/.*|index\.json")
_START = re.compile(
    rb'ID,Timestamp,Contents,Attachments|\s*\[\s*\{\s*"ID":[^{}]{0,99}"Timestamp"[^{}]{0,99}"Contents"'
)


def recognises(source: Source) -> bool:
    return bool(_START.match(source.head()))


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    account = sources[0].neighbour("../../account/user.json") or sources[0].neighbour(
        "../../Account/user.json"
    )
    users = [user for user in (first_records(account) if account else ()) if isinstance(user, dict)]
    author = str(users[0]["username"]) if users and "username" in users[0] else None

    def post(row: dict[str, Any]) -> Post:
        in_utc = re.sub(r"(?<= \d\d:\d\d:\d\d)$", "Z", row["Timestamp"] or "")
        return row["ID"], author, time_of(in_utc), readable(row["Contents"] or "", {})

    for source in sources:
        table = delimited if source.head().startswith(b"ID") else json_table
        yield from posts_of_rows(source, table.read(source), post)
