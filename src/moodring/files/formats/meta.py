"""What Facebook and Instagram give an account's owner: chats, comments and Facebook's posts."""

import re
from contextlib import suppress
from typing import Any

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, joined

_FILES = (
    r"(?:your_\w+/)?(?:(?:messages/\w+|inbox)/[^/]+/message_\d+|comments/(?:post|reels)_comments\w*"
    r"|comments_and_reactions/comments|posts/your_posts\w*_\d+)\.json"
)
LAYOUT = Layout(_FILES, _FILES, extras=r"[^/]+/.*|autofill_information\.json|secret_conversations\.json")

# These are told from messages only by their words, which are in the account's language.
_REACTION = re.compile(r"(?:.{1,60} r|R)eacted \S+ to your message ?|(?:.{1,60} l|L)iked a message")
_ATTACHMENT = re.compile(r".{1,60} sent an attachment\.")


class Field(Record):
    value: str | None = None
    timestamp: int | None = None


class Datum(Record):
    post: str | None = None
    comment: "Datum | str | None" = None
    author: str | None = None


class Message(Record, rename={"sender": "senderName", "unsent": "isUnsent"}):
    type: str | None = None
    sender_name: str | None = None
    timestamp_ms: int | None = None
    content: str | None = None
    is_unsent: bool = False
    call_duration: int | None = None
    # An end-to-end encrypted chat has other names, and comments and posts have their text further in.
    sender: str | None = None
    timestamp: int | None = None
    text: str | None = None
    unsent: bool = False
    string_map_data: dict[str, Field] | None = None
    data: list[Datum] | None = None


def _posts(message: Message) -> list[Post | None]:
    if message.data is not None:
        own = [datum.comment if isinstance(datum.comment, Datum) else datum for datum in message.data]
        text = joined(*(datum.post or str(datum.comment or "") for datum in own))
        return [
            (
                None,
                _mended(joined(*(datum.author for datum in own))) or None,
                message.timestamp,
                _mended(text),
            )
        ]
    if fields := message.string_map_data:
        comment = fields.get("Comment", Field())
        return [(None, None, fields.get("Time", comment).timestamp, _mended(comment.value or ""))]
    text = _mended(message.content or "") or message.text or ""
    is_event = message.type in ("Call", "Subscribe", "Unsubscribe") or message.call_duration is not None
    if is_event or _REACTION.fullmatch(text):
        return [None]
    if message.is_unsent or message.unsent or _ATTACHMENT.fullmatch(text):
        text = ""
    milliseconds = message.timestamp_ms or message.timestamp
    author = _mended(message.sender_name) if message.sender_name else message.sender
    return [(None, author, milliseconds and milliseconds / 1000, text)]


def _mended(text: str) -> str:
    """Each byte of UTF-8 is escaped as if it were a character. A file that was mended already stays so."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _looks_like(record: dict[str, Any]) -> bool:
    is_chat = has(record, "sender_name", "timestamp_ms") or has(record, "senderName", "isUnsent")
    data = record["data"] if has(record, "timestamp", "data") and isinstance(record["data"], list) else []
    is_post = any(
        has(datum, "post") or (has(datum, "comment") and has(datum["comment"], "comment")) for datum in data
    )
    return is_chat or is_post or has(record.get("string_map_data"), "Comment")


_CHAT = rb'(?s)\s*\{\s*"participants".*"(?:thread_path|threadName)"'
_EXPORT = JsonExport(Message, _looks_like, _posts, r"messages|comments_v2|comments_\w+_comments", _CHAT)
recognises, read = _EXPORT.recognises, _EXPORT.read
