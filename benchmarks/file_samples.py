"""Files of any length in each format, with real tweets as their messages."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

FIRST_ID = 1_765_012_345_678_901_237
_ID, _TEXT = "<id>", "<text>"
_DID = "did:plc:u6yx67lxpe5bbjipbfsjhiyn"
_CID = "bafyreicl4ka5ohvge2uyhrpc6w4tmimnyx6jxjjlxsxvffrqfrgg7j4n5e"
_PICTURE = "https://files.example/avatars/713047980615360457/4b1c0f6e2a9d47e3b5c8a7f0d2e6b9c1.png"


@dataclass(frozen=True)
class Json:
    """One record, repeated with other ids and texts. With an `opening`, the file is a single document."""

    record: dict[str, Any]
    opening: str = ""
    closing: str = ""
    indent: int | None = None

    def __call__(self, path: Path, texts: Sequence[str], rows: int) -> None:
        template = json.dumps(self.record, indent=self.indent, separators=None if self.indent else (",", ":"))
        filled = [template.replace(_TEXT, json.dumps(text, ensure_ascii=False)[1:-1]) for text in texts]
        separator = ",\n" if self.opening else "\n"
        with path.open("w", encoding="utf-8") as file:
            file.write(self.opening)
            for number, record in _numbered(filled, rows):
                file.write(separator * (number > FIRST_ID) + record.replace(_ID, str(number)))
            file.write(self.closing + "\n")


def _numbered(texts: Sequence[str], rows: int) -> Iterator[tuple[int, str]]:
    return enumerate(islice(cycle(texts), rows), FIRST_ID)


def _csv(path: Path, texts: Sequence[str], rows: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "text"])
        writer.writerows(_numbered(texts, rows))


def _parquet(path: Path, texts: Sequence[str], rows: int) -> None:
    ids, messages = zip(*_numbered(texts, rows), strict=True)
    table = pa.table({"id": pa.array(ids), "text": pa.array(messages)})
    parquet.write_table(table, path, use_dictionary=False)  # the texts repeat, and a real file's do not


TABLES: dict[str, Callable[[Path, Sequence[str], int], None]] = {
    "table.csv": _csv,
    "table.jsonl": Json({"id": _ID, "text": _TEXT}),
    "table.parquet": _parquet,
}

_TWEET = {
    "created_at": "Mon Jun 14 10:00:01 +0000 2021",
    "id_str": _ID,
    "full_text": _TEXT,
    "source": '<a href="https://mobile.twitter.com" rel="nofollow">Twitter Web App</a>',
    "truncated": False,
    "display_text_range": [0, 120],
    "entities": {"hashtags": [], "symbols": [], "user_mentions": [], "urls": []},
    "retweet_count": 3,
    "favorite_count": 12,
    "lang": "en",
}
_PROFILE = {"id": "1002874969568707744", "description": "Happy to be here", "followers_count": 744}

EXPORTS = {
    "reddit.jsonl": Json({
        "author": "someone", "author_flair_text": None, "body": _TEXT, "controversiality": 0,
        "created_utc": 1709251203, "distinguished": None, "edited": False, "gilded": 0, "id": _ID,
        "is_submitter": False, "link_id": "t3_1b555x7", "parent_id": "t3_1b555x7",
        "permalink": "/r/plants/comments/1b555x7/weekly_thread/kz0a1b2/", "retrieved_on": 1709260203,
        "score": 21, "stickied": False, "subreddit": "plants", "subreddit_id": "t5_2zrgn",
    }),
    "x-api-v1.jsonl": Json(_TWEET | {"user": _PROFILE | {"screen_name": "someone", "picture": _PICTURE}}),
    "bluesky.jsonl": Json({
        "did": _DID, "time_us": 1731920401325718, "kind": "commit",
        "commit": {
            "rev": "3lb7km6tqsmyb", "operation": "create", "collection": "app.bsky.feed.post", "rkey": _ID,
            "record": {
                "$type": "app.bsky.feed.post", "createdAt": "2024-11-18T09:00:01.104Z", "langs": ["en"],
                "text": _TEXT,
            },
            "cid": _CID,
        },
    }),
    "tweets.js": Json({"tweet": _TWEET}, "window.YTD.tweets.part0 = [", "]", indent=2),
    "mastodon.json": Json({
        "id": _ID, "created_at": "2024-04-22T18:30:11.120Z", "in_reply_to_id": None, "sensitive": False,
        "spoiler_text": "", "visibility": "public", "language": "en", "replies_count": 0,
        "uri": f"https://social.example/users/someone/statuses/{_ID}", "content": f"<p>{_TEXT}</p>",
        "reblog": None, "account": _PROFILE | {"acct": "someone", "avatar": _PICTURE, "emojis": []},
        "media_attachments": [], "mentions": [], "tags": [], "card": None, "poll": None,
    }, "[", "]"),
    "discord.json": Json({
        "id": _ID, "type": "Default", "timestamp": "2024-06-14T19:03:22.12+02:00", "timestampEdited": None,
        "callEndedTimestamp": None, "isPinned": False, "content": _TEXT,
        "author": {"id": "713047980615360457", "name": "someone", "isBot": False, "avatarUrl": _PICTURE},
        "attachments": [], "embeds": [], "stickers": [], "reactions": [], "mentions": [],
    }, '{"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": [', "]}", indent=2),
    "telegram.json": Json({
        "id": _ID, "type": "message", "date": "2024-02-10T18:01:15", "date_unixtime": "1707584475",
        "from": "Someone", "from_id": "user186856919", "text": _TEXT,
        "text_entities": [{"type": "plain", "text": _TEXT}],
    }, '{"name": "Flat", "type": "private_group", "id": 1, "messages": [', "]}", indent=1),
}  # fmt: skip
