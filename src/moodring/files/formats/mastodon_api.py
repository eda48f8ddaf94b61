"""Statuses from Mastodon's API: a timeline, a search or a thread's context."""

from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, html_to_text, time_of


class Account(Record):
    acct: str | None = None


class Status(Record):
    id: str | int
    account: Account | None = None
    created_at: str | None = None
    content: str | None = None
    reblog: "Status | None" = None


def _posts(status: Status) -> list[Post]:
    author, markup = status.account.acct if status.account else None, (status.reblog or status).content
    return [(str(status.id), author, time_of(status.created_at), html_to_text(markup or ""))]


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "id", "content") and has(record.get("account"), "acct")


_EXPORT = JsonExport(Status, _looks_like, _posts, "statuses|ancestors|descendants")
recognises, read = _EXPORT.recognises, _EXPORT.read
