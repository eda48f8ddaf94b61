"""Bluesky posts, from a Jetstream recording or from the API's feeds and searches."""

from typing import Any

import msgspec

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, Time, time_of

_POST = "app.bsky.feed.post"


class Content(Record, rename="camel"):
    text: str | None = None
    created_at: str | None = None


class Commit(Record):
    collection: str = ""
    rkey: str = ""
    operation: str | None = None
    type: str | None = None  # early Jetstream wrote "c" for create
    # Other apps keep records of any shape in the same stream.
    record: msgspec.Raw = msgspec.Raw(b"{}")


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


_content = msgspec.json.Decoder(Content).decode


def _posts(events: list[Event]) -> list[Post]:
    posts: list[Post] = []
    for event in events:
        if commit := event.commit:
            if commit.collection == _POST and (commit.operation == "create" or commit.type == "c"):
                content = _content(commit.record)
                uri = f"at://{event.did}/{_POST}/{commit.rkey}"
                posts.append((uri, event.did, _time(content, event.time_us), content.text or ""))
        elif (view := event.post or event).record is not None and view.author:
            posts.append((view.uri, view.author.did, _time(view.record, None), view.record.text or ""))
    return posts


def _time(content: Content, received_us: float | None) -> Time:
    """The author's own app writes `createdAt`, and some write nonsense."""
    received = received_us and received_us / 1e6
    try:
        return time_of(content.created_at) or received
    except ValueError:
        return received


def _looks_like(record: dict[str, Any]) -> bool:
    view = record.get("post", record)
    return has(record, "did", "time_us") or (
        has(view, "uri", "author", "record") and _POST in str(view["uri"])
    )


_EXPORT = JsonExport(Event, _looks_like, _posts, keys=(None, "feed", "posts"))
recognises, read = _EXPORT.recognises, _EXPORT.read
