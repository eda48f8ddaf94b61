"""A Twitch chat, as TwitchDownloader writes it."""

from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of


class Commenter(Record):
    name: str | None = None
    display_name: str | None = None


class Message(Record):
    body: str | None = None


class Comment(Record, rename={"id": "_id"}):
    message: Message
    id: str | None = None
    created_at: str | None = None
    commenter: Commenter | None = None  # null once the account is deleted


def _posts(comment: Comment) -> list[Post]:
    author = comment.commenter.name or comment.commenter.display_name if comment.commenter else None
    return [(comment.id, author, time_of(comment.created_at), comment.message.body or "")]


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "commenter") and has(record.get("message"), "body")


_EXPORT = JsonExport(Comment, _looks_like, _posts, "comments", rb'\s*\{\s*"FileInfo"[^\[]{0,500}"streamer"')
recognises, read = _EXPORT.recognises, _EXPORT.read
