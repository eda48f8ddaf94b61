"""Reddit's comments and submissions, as in the monthly dumps."""

from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, unescaped

_GONE = frozenset(("[deleted]", "[removed]", "[ Removed by Reddit ]", "[deleted by user]"))


class Thing(Record):
    id: str | int | None = None
    author: str | None = None
    created_utc: float | str | None = None
    body: str | None = None
    title: str | None = None
    selftext: str | None = None


def _posts(things: list[Thing]) -> list[Post]:
    posts: list[Post] = []
    for thing in things:
        number, time, title = thing.id, thing.created_utc, thing.title
        text = (thing.body if title is None else thing.selftext) or ""
        if text[:1] == "[" and text in _GONE:  # the first test spares hashing every text
            text = ""
        if title and title not in _GONE:
            text = f"{title}\n\n{text}" if text else title
        seconds = None if time is None else float(time)
        posts.append((None if number is None else f"{number}", thing.author, seconds, unescaped(text)))
    return posts


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "body", "link_id") or has(record, "title", "selftext")


_EXPORT = JsonExport(Thing, _looks_like, _posts)
recognises, read = _EXPORT.recognises, _EXPORT.read
