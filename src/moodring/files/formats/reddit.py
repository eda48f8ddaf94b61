"""Reddit's comments and submissions, as in the monthly dumps."""

from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, unescaped

_GONE = frozenset((None, "", "[deleted]", "[removed]", "[ Removed by Reddit ]", "[deleted by user]"))


class Thing(Record):
    id: str | int | None = None
    author: str | None = None
    created_utc: float | str | None = None
    body: str | None = None
    title: str | None = None
    selftext: str | None = None


def _post(thing: Thing) -> Post:
    text = thing.body if thing.title is None else thing.selftext
    text = "" if text is None or text in _GONE else text
    if thing.title not in _GONE:
        text = f"{thing.title}\n\n{text}" if text else f"{thing.title}"
    time = None if thing.created_utc is None else float(thing.created_utc)
    return None if thing.id is None else str(thing.id), thing.author, time, unescaped(text)


def _posts(things: list[Thing]) -> list[Post]:
    return list(map(_post, things))


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "body", "link_id") or has(record, "title", "selftext")


_EXPORT = JsonExport(Thing, _looks_like, _posts)
recognises, read = _EXPORT.recognises, _EXPORT.read
