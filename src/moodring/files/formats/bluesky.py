"""Bluesky posts, from a Jetstream recording or from the API's feeds and searches."""

from datetime import UTC, datetime
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of

_POST = "app.bsky.feed.post"
_UNSET = datetime.fromtimestamp(0, UTC)


class Content(Record, rename="camel"):
    """Other apps keep records in the same stream, and may use these keys for anything."""

    text: Any = None
    created_at: Any = None


class Commit(Record):
    collection: str = ""
    rkey: str = ""
    operation: str | None = None
    type: str | None = None  # early Jetstream wrote "c" for create
    record: Content | None = None


class Author(Record):
    did: str


class Event(Record):
    did: str | None = None
    time_us: float | None = None
    commit: Commit | None = None
    # The API's view of a post, which a feed wraps once more.
    uri: str | None = None
    author: Author | None = None
    record: Content | None = None
    post: "Event | None" = None


def _posts(events: list[Event]) -> list[Post]:
    posts: list[Post] = []
    uri: str | None
    for event in events:
        if commit := event.commit:
            if commit.collection != _POST or not (commit.operation == "create" or commit.type == "c"):
                continue
            uri, author, content = f"at://{event.did}/{_POST}/{commit.rkey}", event.did, commit.record
        elif (view := event.post or event).author:
            uri, author, content = view.uri, view.author.did, view.record
        else:
            continue
        if content is not None:
            try:
                time = time_of(content.created_at)
            except (TypeError, ValueError):  # the author's own app writes it, and some write nonsense
                time = None
            if time is None or time == _UNSET:
                time = event.time_us and event.time_us / 1e6
            posts.append((uri, author, time, f"{content.text or ''}"))
    return posts


def _looks_like(record: dict[str, Any]) -> bool:
    view = record.get("post", record)
    return has(record, "did", "time_us") or (
        has(view, "uri", "author", "record") and _POST in str(view["uri"])
    )


_EXPORT = JsonExport(Event, _looks_like, _posts, keys=(None, "feed", "posts"))
recognises, read = _EXPORT.recognises, _EXPORT.read
