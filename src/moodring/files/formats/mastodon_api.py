"""Statuses from Mastodon's API."""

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


def _posts(statuses: list[Status]) -> list[Post]:
    return [
        (
            str(status.id),
            status.account.acct if status.account else None,
            time_of(status.created_at),
            html_to_text((status.reblog or status).content or ""),
        )
        for status in statuses
    ]


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "id", "content") and has(record.get("account"), "acct")


_EXPORT = JsonExport(Status, _looks_like, _posts, keys=(None, "statuses"))
recognises, read = _EXPORT.recognises, _EXPORT.read
