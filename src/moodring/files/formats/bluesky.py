"""Bluesky posts, from a Jetstream recording or from the API's feeds, searches and threads."""

from collections.abc import Iterator
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of

_POST = "app.bsky.feed.post"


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
    # A thread is a tree or, in its second version, a list of values.
    thread: "Event | list[Event] | None" = None
    parent: "Event | None" = None
    replies: "list[Event] | None" = None
    value: "Event | None" = None


def _posts(event: Event) -> Iterator[Post | None]:
    if event.thread is not None:
        for inner in event.thread if isinstance(event.thread, list) else [event.thread]:
            yield from _posts(inner.value or inner)
        return
    yield from _posts(event.parent) if event.parent else ()
    if (
        (commit := event.commit)
        and commit.collection == _POST
        and (commit.operation == "create" or commit.type == "c")
    ):
        yield _post(f"at://{event.did}/{_POST}/{commit.rkey}", event.did, commit.record, event)
    else:
        view = event.post or event
        yield _post(view.uri, view.author.did, view.record, event) if view.author else None
    for reply in event.replies or ():
        yield from _posts(reply)


def _post(uri: str | None, author: str | None, content: Content | None, event: Event) -> Post | None:
    if content is None:
        return None
    try:
        time = time_of(content.created_at)
    except (AttributeError, ValueError):  # the author's own app writes it, and some write nonsense
        time = None
    return uri, author, time or (event.time_us and event.time_us / 1e6), f"{content.text or ''}"


def _looks_like(record: dict[str, Any]) -> bool:
    thread = record.get("thread", record)
    item = thread[0].get("value") if isinstance(thread, list) and thread and has(thread[0]) else thread
    view: Any = item.get("post", item) if has(item) else {}
    return has(record, "did", "time_us") or (
        has(view, "uri", "author", "record") and _POST in str(view["uri"])
    )


_EXPORT = JsonExport(Event, _looks_like, _posts, "feed|posts")
recognises, read = _EXPORT.recognises, _EXPORT.read
