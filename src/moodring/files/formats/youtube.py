"""YouTube's comments, from its Data API or from the `.info.json` that yt-dlp writes."""

from collections.abc import Iterator
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, html_to_text, time_of


class Snippet(Record, rename="camel"):
    top_level_comment: "Item | None" = None
    author_display_name: str | None = None
    published_at: str | None = None
    text_original: str | None = None
    text_display: str | None = None


class Item(Record):
    """From the API, a page, a thread, its replies or a comment. From yt-dlp, a comment."""

    id: str | int | None = None
    items: "tuple[Item, ...]" = ()
    snippet: Snippet | None = None
    replies: "Item | None" = None
    comments: "tuple[Item, ...]" = ()
    author: str | None = None
    timestamp: float | None = None
    text: str | None = None
    html: str | None = None


def _posts(item: Item) -> Iterator[Post]:
    snippet, number = item.snippet, None if item.id is None else str(item.id)
    if snippet and snippet.top_level_comment:
        yield from _posts(snippet.top_level_comment)
    elif snippet:
        text = snippet.text_original or html_to_text(snippet.text_display or "")
        yield number, snippet.author_display_name, time_of(snippet.published_at), text
    elif item.text is not None or item.html is not None:
        yield number, item.author, item.timestamp, item.text or html_to_text(item.html or "")
    for inner in (*item.items, *(item.replies or item).comments):
        yield from _posts(inner)


def _looks_like(record: dict[str, Any]) -> bool:
    is_api = str(record.get("kind")).startswith("youtube#comment") or has(
        record.get("snippet"), "topLevelComment"
    )
    return (
        is_api
        or has(record, "text", "author_is_uploader")
        or (has(record, "text") and record.get("parent") == "root")
    )


# A video's formats and captions come first, and may be long.
_VIDEO = rb'\s*\{\s*"id"[^\[]{0,2000}"formats"\s*:\s*\[\s*\{[^\]]*"format_id"'
_EXPORT = JsonExport(Item, _looks_like, _posts, "comments|items", _VIDEO)
recognises, read = _EXPORT.recognises, _EXPORT.read
