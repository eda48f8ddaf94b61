"""Reddit's comments and submissions, as in the monthly dumps or in the listings of its API."""

from collections.abc import Iterator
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
    # The API wraps each thing, and nests listings of them. A stub for more replies has ids for children.
    data: "Thing | None" = None
    children: "list[Thing | str] | None" = None
    replies: "Thing | str | list[Any] | None" = None


def whole_text(title: str | None, body: str | None) -> str:
    return "\n\n".join([part for part in (title, body) if part and part not in _GONE])


def _posts(thing: Thing) -> Iterator[Post | None]:
    thing = thing.data or thing
    if thing.body is not None or thing.title is not None:
        number, time = None if thing.id is None else str(thing.id), thing.created_utc
        text = unescaped(whole_text(thing.title, thing.body or thing.selftext))
        yield number, thing.author, None if time is None else float(time), text
    elif thing.id is not None:
        yield None
    for inner in (*(thing.children or ()), thing.replies):
        if isinstance(inner, Thing):
            yield from _posts(inner)


def _looks_like(record: dict[str, Any]) -> bool:
    is_wrapped = has(record, "data") and record.get("kind") in ("Listing", "t1", "t3")
    return is_wrapped or has(record, "body", "link_id") or has(record, "title", "selftext")


_EXPORT = JsonExport(Thing, _looks_like, _posts, "data")
recognises, read = _EXPORT.recognises, _EXPORT.read
