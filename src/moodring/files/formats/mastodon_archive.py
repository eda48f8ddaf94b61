"""The archive that Mastodon gives an account's owner: an ActivityPub outbox."""

from typing import Any

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, html_to_text, time_of

LAYOUT = Layout(r"outbox\.json", r"outbox\.json", r"(?:actor|likes|bookmarks)\.json|media_attachments/.*")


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


def _posts(activity: Activity) -> list[Post | None]:
    if activity.type != "Create" or not isinstance(note := activity.object, Note):
        return [None]
    return [
        (note.id, activity.actor, time_of(activity.published or note.published), html_to_text(note.markup()))
    ]


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "type", "actor", "object")


_EMPTY = rb'(?s)\s*\{\s*"@context".{0,5000}"orderedItems"\s*:\s*\[\s*\]'
_EXPORT = JsonExport(Activity, _looks_like, _posts, "orderedItems", _EMPTY)
recognises, read = _EXPORT.recognises, _EXPORT.read
