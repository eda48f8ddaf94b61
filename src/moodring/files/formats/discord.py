"""A Discord channel, as DiscordChatExporter writes it or as Discord's API gives it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, joined, time_of

# Joins, pins and calls have content too. The exporter gives a number for a type that it has no name for.
_WRITTEN = frozenset(("Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"))
_MARKUP = re.compile(r"<(?:a?(?P<emoji>:\w+:)|(?P<command>/[^:<>]+):|(?P<mark>[@#])[!&]?)(?P<id>\d+)>")


class User(Record):
    id: str | None = None
    name: str | None = None
    username: str | None = None


class Embed(Record):
    """Also one of an embed's fields."""

    title: str | None = None
    description: str | None = None
    name: str | None = None
    value: str | None = None
    fields: "list[Embed] | None" = None


class Body(Record, rename={"forwarded": "forwardedMessage"}):
    """Also a forwarded message, or one of the components that a bot lays its message out in."""

    content: str | None = None
    mentions: tuple[User, ...] = ()
    embeds: list[Embed] | None = None
    components: "list[Body] | None" = None
    forwarded: "Body | None" = None
    message_snapshots: "list[Body] | None" = None
    message: "Body | None" = None  # of a snapshot


class Message(Body, kw_only=True):
    id: str
    type: str | int = "Default"
    author: User | None = None
    timestamp: str | None = None


def readable(text: str, names: Mapping[str | None, str | None]) -> str:
    """`<@1>` becomes `@ann`, or `@1` if the name is not known, and `<:wave:2>` becomes `:wave:`."""
    return _MARKUP.sub(
        lambda m: m["emoji"] or m["command"] or m["mark"] + (names.get(m["id"]) or m["id"]), text
    )


def _parts(body: Body) -> Iterator[str]:
    parts = [body.content]
    if "://" not in (body.content or ""):  # the preview of a link is not the sender's words
        for embed in body.embeds or ():
            parts += [
                text
                for e in (embed, *(embed.fields or ()))
                for text in (e.title, e.description, e.name, e.value)
            ]
    text = joined(*parts)
    yield (
        readable(text, {user.id: user.username or user.name for user in body.mentions})
        if "<" in text
        else text
    )
    for inner in filter(
        None, (*(body.components or ()), body.forwarded, body.message, *(body.message_snapshots or ()))
    ):
        yield from _parts(inner)


def _posts(message: Message) -> list[Post | None]:
    if str(message.type) not in _WRITTEN:
        return [None]
    author = message.author.name or message.author.username if message.author else None
    return [(message.id, author, time_of(message.timestamp), joined(*_parts(message)))]


def _looks_like(record: dict[str, Any]) -> bool:
    is_message = has(record, "id", "type", "timestamp", "content") and isinstance(record.get("author"), dict)
    return is_message and any(
        key in record for key in ("isPinned", "pinned", "timestampEdited", "channel_id")
    )


_HEADER = rb'\s*\{\s*"guild"\s*:\s*\{[^{}]*\}\s*,\s*"channel"\s*:\s*\{'
_EXPORT = JsonExport(Message, _looks_like, _posts, "messages", _HEADER)
recognises, read = _EXPORT.recognises, _EXPORT.read
