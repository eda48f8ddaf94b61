"""Posts from version 1.1 of X's API: a stream, a timeline or a search."""

import re
from typing import Any

from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, Time, time_of, unescaped

_MONTHS = {
    name: f"{n:02}" for n, name in enumerate("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), 1)
}
_RETWEET = re.compile(r"RT @\w+: ")


class User(Record):
    screen_name: str | None = None


class Tweet(Record):
    id_str: str | None = None
    id: int | str | None = None
    user: User | None = None
    created_at: str | None = None
    text: str | None = None
    full_text: str | None = None
    extended_tweet: "Tweet | None" = None
    retweeted_status: "Tweet | None" = None

    def post(self, author: str | None = None) -> Post:
        shown = self.retweeted_status or self
        text = (shown.extended_tweet or shown).full_text or shown.text or ""
        number = self.id_str or str(self.id)
        return number, self.user.screen_name if self.user else author, _time(self.created_at), unescaped(text)


def without_retweet_mark(text: str) -> str:
    """For a retweet whose original is not in the file."""
    mark = "RT @" in text and _RETWEET.match(text)
    return text[mark.end() :] if mark else text


def _time(stamp: str | None) -> Time:
    """`Mon Jun 14 10:00:01 +0000 2021`, or `2021-06-14 10:00:01 +0000` in old archives."""
    if stamp and (month := _MONTHS.get(stamp[4:7])):
        return time_of(f"{stamp[26:]}-{month}-{stamp[8:19]}{stamp[20:25]}")
    return time_of(stamp and stamp.replace(" +", "+"))


def _looks_like(record: dict[str, Any]) -> bool:
    is_post = (
        has(record, "id_str")
        and isinstance(record.get("user"), dict)
        and ("text" in record or "full_text" in record)
    )
    return is_post or has(record.get("delete"), "status") or has(record.get("limit"), "track")


def _posts(tweet: Tweet) -> list[Post | None]:
    """A stream's notices, such as `delete` and `limit`, have no id."""
    return [tweet.post() if tweet.id_str or tweet.id else None]


_EXPORT = JsonExport(Tweet, _looks_like, _posts, "statuses|results")
recognises, read = _EXPORT.recognises, _EXPORT.read
