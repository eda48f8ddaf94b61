"""The archive that Mastodon gives an account's owner: an ActivityPub outbox."""

import re
from typing import Any

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, html_to_text, time_of

_OUTBOX = re.compile(r"outbox\.json")
LAYOUT = Layout(_OUTBOX, _OUTBOX, extras=re.compile(r"(?:actor|likes|bookmarks)\.json|media_attachments/.*"))


class Note(Record, rename="camel"):
    id: str | None = None
    published: str | None = None
    content: str | None = None
    content_map: dict[str, str] | None = None

    def markup(self) -> str:
        return self.content or next(iter((self.content_map or {}).values()), "")


class Activity(Record):
    type: str
    actor: str | None = None
    published: str | None = None
    object: Note | str | None = None


def _posts(activities: list[Activity]) -> list[Post]:
    return [
        (note.id, activity.actor, time_of(activity.published or note.published), html_to_text(note.markup()))
        for activity in activities
        if activity.type == "Create" and isinstance(note := activity.object, Note)
    ]


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "type", "actor", "object")


_EMPTY = re.compile(rb'\s*\{\s*"@context".{0,5000}"orderedItems"\s*:\s*\[\s*\]', re.DOTALL)
_EXPORT = JsonExport(Activity, _looks_like, _posts, keys=("orderedItems",), signature=_EMPTY)
recognises, read = _EXPORT.recognises, _EXPORT.read
