"""Each platform's export, with the fields and the layout that the platform gives it."""

import json
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from benchmarks.file_samples import Make, Sample, escaped, in_json, in_turn

_COMPACT = (",", ":")
_PAGE = 100  # posts in a response of X's API
_SLACK_DAY, _SLACK_CHANNELS = 50, 20


def _dumped(*records: Any, **style: Any) -> list[str]:
    return [json.dumps(record, ensure_ascii=False, **style) for record in records]


def _in_ascii(text: str) -> str:
    return json.dumps(escaped(text))[1:-1]


def _in_markup(text: str) -> str:
    return in_json(escaped(text))


_REDDIT = {
    "author": "someone_«person»", "author_flair_css_class": None, "author_flair_text": None, "body": "«text»",
    "controversiality": 0, "created_utc": "«#seconds»", "distinguished": None, "edited": False, "gilded": 0,
    "id": "k«number»", "is_submitter": False, "link_id": "t3_1«person»", "name": "t1_k«number»",
    "parent_id": "t3_1«person»", "permalink": "/r/windowplants/comments/1«person»/weekly_thread/k«number»/",
    "retrieved_on": "«#seconds»", "score": "«#millis»", "stickied": False, "subreddit": "windowplants",
    "subreddit_id": "t5_2zrgn",
}  # fmt: skip

_ENTITIES = {"hashtags": [], "symbols": [], "user_mentions": [], "urls": []}
_SOURCE = '<a href="https://mobile.twitter.com" rel="nofollow">Twitter Web App</a>'
_TWEET = {
    "created_at": "«x_time»", "id": "«#id»", "id_str": "«id»", "text": "«text»", "source": _SOURCE,
    "truncated": False, "in_reply_to_status_id_str": None,
    "user": {
        "id": "«#person»", "id_str": "1002874969568«person»", "name": "Someone «person»",
        "screen_name": "someone_«person»", "location": None, "description": "Happy to be here",
        "followers_count": "«#millis»", "created_at": "Sun Sep 02 10:11:12 +0000 2018",
    },
    "is_quote_status": False, "retweet_count": 0, "favorite_count": 0, "entities": _ENTITIES, "lang": "en",
    "timestamp_ms": "«seconds»«millis»",
}  # fmt: skip
_LONG_TWEET = _TWEET | {"truncated": True, "extended_tweet": {"full_text": "«text»", "entities": _ENTITIES}}
_RETWEET = _TWEET | {"text": "RT @other_«person»: «text»", "retweeted_status": _TWEET}
_ARCHIVED_TWEET = {
    "edit_info": {"initial": {
        "editTweetIds": ["«id»"], "editableUntil": "«iso».000Z", "editsRemaining": "5", "isEditEligible": True
    }},
    "retweeted": False, "source": _SOURCE, "entities": _ENTITIES, "display_text_range": ["0", "52"],
    "favorite_count": "«millis»", "id_str": "«id»", "truncated": False, "retweet_count": "0", "id": "«id»",
    "created_at": "«x_time»", "favorited": False, "full_text": "«text»", "lang": "en",
}  # fmt: skip
_V2_TWEET = {
    "id": "«id»", "edit_history_tweet_ids": ["«id»"], "author_id": "1021285965437«person»",
    "conversation_id": "«id»", "created_at": "«iso».000Z", "lang": "en", "text": "«text»",
    "public_metrics": {"retweet_count": 0, "reply_count": 0, "like_count": "«#millis»", "quote_count": 0},
}  # fmt: skip
_V2_REPLY = _V2_TWEET | {"referenced_tweets": [{"type": "replied_to", "id": "1764938944979«person»"}]}
_V2_USER = {
    "id": "1021285965437«person»", "username": "someone_«person»", "name": "Someone «person»",
    "description": "Mostly cheerful", "created_at": "2018-09-02T10:11:12.000Z",
}  # fmt: skip
_V2_PAGE = '{{"data": [{}], "includes": {{"users": [{}]}}, "meta": {{"result_count": {}}}}}'.format(
    in_turn(_dumped(_V2_TWEET, _V2_REPLY) * (_PAGE // 2), ", "),
    in_turn(_dumped(_V2_USER) * _PAGE, ", "),
    _PAGE,
)

_CID = "bafyreicl4ka5ohvge2uyhrpc6w4tmif3yal4ginje2xc4ztu6nxi«person»"
_THREAD = {"cid": _CID, "uri": "at://did:plc:7xnd55ddnq2jlbtqlr«person»/app.bsky.feed.post/3lb7bc7zflusz"}
_TAG = {"features": [{"$type": "app.bsky.richtext.facet#tag", "tag": "birds"}], "index": {"byteEnd": 6}}


def _bluesky(**fields: Any) -> dict[str, Any]:
    post = {"$type": "app.bsky.feed.post", "createdAt": "«iso».«millis»Z", "langs": ["en"], "text": "«text»"}
    return {
        "did": "did:plc:u6yx67lxpe5bbjipbf«person»", "time_us": "«#seconds»«millis»718", "kind": "commit",
        "commit": {
            "rev": "3lb7km6«person»", "operation": "create", "collection": "app.bsky.feed.post",
            "rkey": "3lb7km«number»", "record": post | fields, "cid": _CID,
        },
    }  # fmt: skip


_SITE = "https://social.example"
_ACTOR = f"{_SITE}/users/someone_«person»"
_TOOT = f"{_ACTOR}/statuses/«id»"
_HASHTAG = f'<a href="{_SITE}/tags/knitting" class="mention hashtag" rel="tag">#<span>knitting</span></a>'
_MARKUPS = ("<p>«text»</p>", f"<p>«text»</p><p>It&#39;s done<br>{_HASHTAG}</p>")


def _status(content: str) -> dict[str, Any]:
    return {
        "id": "«id»", "created_at": "«iso».«millis»Z", "in_reply_to_id": None, "in_reply_to_account_id": None,
        "sensitive": False, "spoiler_text": "", "visibility": "public", "language": "en", "uri": _TOOT,
        "url": f"{_SITE}/@someone_«person»/«id»", "replies_count": 0, "reblogs_count": 0,
        "favourites_count": "«#millis»", "edited_at": None, "content": content, "reblog": None,
        "account": {
            "id": "«person»", "username": "someone_«person»", "acct": "someone_«person»", "locked": False,
            "display_name": "Someone", "bot": False, "created_at": "2018-08-20T00:00:00.000Z",
            "note": "<p>Glad to meet you</p>", "url": f"{_SITE}/@someone_«person»", "emojis": [], "fields": []
        },
        "media_attachments": [], "mentions": [], "tags": [], "emojis": [], "card": None, "poll": None,
    }  # fmt: skip


def _activity(content: str) -> dict[str, Any]:
    common = {"published": "«iso»Z", "to": ["https://www.w3.org/ns/activitystreams#Public"]}
    common |= {"cc": [f"{_ACTOR}/followers"]}
    page = {"type": "CollectionPage", "next": f"{_TOOT}/replies?page=true", "partOf": f"{_TOOT}/replies"}
    return {
        "id": f"{_TOOT}/activity", "type": "Create", "actor": _ACTOR, **common,
        "object": {
            "id": _TOOT, "type": "Note", "summary": None, "inReplyTo": None, **common, "attributedTo": _ACTOR,
            "url": f"{_SITE}/@someone_«person»/«id»", "sensitive": False, "atomUri": _TOOT,
            "conversation": "tag:social.example,2023-11-02:objectId=«number»:objectType=Conversation",
            "content": content, "contentMap": {"en": content}, "attachment": [], "tag": [],
            "replies": {"id": f"{_TOOT}/replies", "type": "Collection", "first": page | {"items": []}},
        },
    }  # fmt: skip


_DISCORD = {
    "id": "«id»", "type": "Default", "timestamp": "«iso».«millis»+02:00", "timestampEdited": None,
    "callEndedTimestamp": None, "isPinned": False, "content": "«text»",
    "author": {
        "id": "713047980615«person»", "name": "someone_«person»", "discriminator": "0000", "color": None,
        "nickname": "Someone", "isBot": False, "roles": [],
        "avatarUrl": "https://cdn.discordapp.com/embed/avatars/2.png",
    },
    "attachments": [], "embeds": [], "stickers": [], "reactions": [], "mentions": [], "inlineEmojis": [],
}  # fmt: skip

_PLAIN, _BOLD = {"type": "plain", "text": "«text»"}, {"type": "bold", "text": " really"}
_TELEGRAM = {
    "id": "«#number»", "type": "message", "date": "«iso»", "date_unixtime": "«seconds»",
    "from": "Someone «person»", "from_id": "user186«person»", "text": "«text»", "text_entities": [_PLAIN],
}  # fmt: skip
_STYLED_TELEGRAM = _TELEGRAM | {"text": ["«text»", _BOLD, ""], "text_entities": [_PLAIN, _BOLD]}


def _slack_message(text: str, *elements: dict[str, str]) -> dict[str, Any]:
    team, section = "T07XND55DDN", [{"type": "text", "text": "«text»"}, *elements]
    return {
        "type": "message", "user": "U0BUQ«person»", "text": text, "ts": "«seconds».«millis»130", "team": team,
        "client_msg_id": "dd7557f6-90d6-4ba5-bb57-ae8861«person»", "user_team": team, "source_team": team,
        "user_profile": {
            "real_name": "Someone «person»", "display_name": "someone", "team": team,
            "name": "someone_«person»", "is_restricted": False,
        },
        "blocks": [{
            "type": "rich_text", "block_id": "3v2vp",
            "elements": [{"type": "rich_text_section", "elements": section}],
        }],
    }  # fmt: skip


def _slack(folder: Path, texts: Sequence[str], rows: int) -> None:
    marked = _slack_message(
        "<@U0BUQ«person»> «text» :tada:",
        {"type": "user", "user_id": "U0BUQ«person»"},
        {"type": "emoji", "name": "tada", "unicode": "1f389"},
    )
    messages = _dumped(_slack_message("«text»"), marked, indent=4) * (_SLACK_DAY // 2)
    for number, day in enumerate(Sample(in_turn(messages, ",\n"), _in_markup).filled(texts, rows)):
        days, channel = divmod(number, _SLACK_CHANNELS)
        path = folder / f"channel-{channel}" / f"{date(2020, 1, 1) + timedelta(days)}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"[\n{day}\n]", encoding="utf-8")
    users = [{"id": f"U0BUQ{number}", "name": f"someone_{number}"} for number in range(100_000, 101_000)]
    (folder / "users.json").write_text(json.dumps(users, indent=4))


def _document(records: list[str], opening: str, closing: str, spell: Any = in_json) -> Sample:
    return Sample(in_turn(records, ",\n"), spell, opening, ",\n", closing)


_BLUESKY = (
    _bluesky(),
    _bluesky(facets=[_TAG]),
    _bluesky(),
    _bluesky(reply={"parent": _THREAD, "root": _THREAD}),
)
EXPORTS: dict[str, Make] = {
    "reddit.jsonl": Sample(in_turn(_dumped(_REDDIT, separators=_COMPACT)), _in_markup),
    "x-api-v1.jsonl": Sample(in_turn(_dumped(_TWEET, _LONG_TWEET, _TWEET, _RETWEET)), _in_ascii),
    "x-api-v2.jsonl": Sample(_V2_PAGE, _in_ascii),
    "bluesky.jsonl": Sample(in_turn(_dumped(*_BLUESKY, separators=_COMPACT))),
    "x-archive.js": _document(
        _dumped({"tweet": _ARCHIVED_TWEET}, indent=2), "window.YTD.tweets.part0 = [", "]", _in_markup
    ),
    "mastodon-api.json": _document(_dumped(*map(_status, _MARKUPS), indent=1), "[", "]", _in_markup),
    "mastodon-archive.json": _document(
        _dumped(*map(_activity, _MARKUPS), separators=_COMPACT),
        '{"@context":"https://www.w3.org/ns/activitystreams","orderedItems":[', "]}", _in_markup,
    ),
    "discord.json": _document(
        _dumped(_DISCORD, indent=2), '{"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": [', "]}"
    ),
    "telegram.json": _document(
        _dumped(_TELEGRAM, _TELEGRAM, _TELEGRAM, _STYLED_TELEGRAM, indent=1),
        '{"name": "Flat", "type": "private_group", "id": 1, "messages": [', "]}",
    ),
    "slack": _slack,
    "whatsapp.txt": Sample(in_turn(["[«chat_time»] Someone «person»: «text»"]), str),
}  # fmt: skip
