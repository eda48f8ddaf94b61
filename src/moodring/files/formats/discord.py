"""A Discord channel, as DiscordChatExporter writes it or as Discord's API gives it."""

import re
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of

# Joins, pins and calls have content too. The API, and exporters older than replies, give numbers.
_WRITTEN = frozenset(("Default", "Reply", "0", "19", 0, 19))


class Author(Record):
    name: str | None = None
    username: str | None = None


class Message(Record):
    id: str
    type: str | int = "Default"
    author: Author | None = None
    timestamp: str | None = None
    content: str | None = None


def _posts(messages: list[Message]) -> list[Post]:
    return [
        (
            message.id,
            message.author.name or message.author.username if message.author else None,
            time_of(message.timestamp),
            message.content or "",
        )
        for message in messages
        if message.type in _WRITTEN
    ]


def _looks_like(record: dict[str, Any]) -> bool:
    is_message = has(record, "id", "type", "timestamp", "content") and isinstance(record.get("author"), dict)
    return is_message and any(key in record for key in ("isPinned", "pinned", "timestampEdited"))


_HEADER = re.compile(rb'\s*\{\s*"guild"\s*:\s*\{[^{}]*\}\s*,\s*"channel"\s*:\s*\{')
_EXPORT = JsonExport(Message, _looks_like, _posts, keys=("messages", None), signature=_HEADER)
recognises, read = _EXPORT.recognises, _EXPORT.read
