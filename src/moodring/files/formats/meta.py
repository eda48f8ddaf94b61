"""What Facebook and Instagram give an account's owner: Messenger's and Instagram's chats, and comments."""

import re
from contextlib import suppress
from typing import Any

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post

_FILES = (
    r"(?:your_\w+/)?(?:(?:messages/\w+|inbox)/[^/]+/message_\d+|comments/(?:post|reels)_comments\w*)\.json"
)
LAYOUT = Layout(_FILES, _FILES, extras=r"[^/]+/.*|autofill_information\.json|secret_conversations\.json")

# These are told from messages only by their words, which are in the account's language.
_REACTION = re.compile(r"(?:.{1,60} r|R)eacted \S+ to your message ?|(?:.{1,60} l|L)iked a message")
_ATTACHMENT = re.compile(r".{1,60} sent an attachment\.")


class Field(Record):
    value: str | None = None
    timestamp: int | None = None


class Message(Record, rename={"sender": "senderName", "unsent": "isUnsent"}):
    type: str | None = None
    sender_name: str | None = None
    timestamp_ms: int | None = None
    content: str | None = None
    is_unsent: bool = False
    call_duration: int | None = None
    # An end-to-end encrypted chat has other names, and a comment has only named fields.
    sender: str | None = None
    timestamp: int | None = None
    text: str | None = None
    unsent: bool = False
    string_map_data: dict[str, Field] | None = None


def _posts(message: Message) -> list[Post | None]:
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
    return is_chat or has(record.get("string_map_data"), "Comment")


_CHAT = rb'(?s)\s*\{\s*"participants".*"(?:thread_path|threadName)"'
_EXPORT = JsonExport(Message, _looks_like, _posts, r"messages|comments_\w+_comments", _CHAT)
recognises, read = _EXPORT.recognises, _EXPORT.read
