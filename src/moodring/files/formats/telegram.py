"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

from typing import Any

import msgspec

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of

_FOLDERS = "chats|contacts|files|lists|photos|profile_pictures|stickers|stories|\\w*video\\w*|voice_messages"
LAYOUT = Layout(r"result\.json", r"result\.json", extras=f"(?:{_FOLDERS})/.*")


class Entity(Record):
    text: str = ""


class Message(Record):
    id: int | str
    type: str = "message"
    date: str | None = None
    date_unixtime: str | int | None = None
    sender: str | None = msgspec.field(default=None, name="from")  # null once the account is deleted
    text: str | list[str | Entity] | None = None


def _posts(message: Message) -> list[Post | None]:
    if message.type != "message":
        return [None]
    text = message.text or ""
    if isinstance(text, list):
        text = "".join([part if isinstance(part, str) else part.text for part in text])
    time = float(message.date_unixtime) if message.date_unixtime else time_of(message.date)
    return [(str(message.id), message.sender, time, text)]


def _looks_like(record: dict[str, Any]) -> bool:
    has_sender = any(key in record for key in ("from", "from_id", "actor", "action"))
    return has(record, "id", "date", "text") and record.get("type") in ("message", "service") and has_sender


# A whole account's contacts and sessions come first, and may be long.
_HEADER = (
    rb'\s*\{\s*(?:"about"\s*:\s*"[^"]*Telegram'
    rb'|(?:"name"[^{}\[\]]{0,500})?"type"\s*:\s*"\w+_(?:chat|group|supergroup|channel|messages)"'
    rb'\s*,\s*"id"\s*:\s*-?\d+\s*,\s*"messages")'
)
_EXPORT = JsonExport(Message, _looks_like, _posts, "messages", _HEADER)
recognises, read = _EXPORT.recognises, _EXPORT.read
