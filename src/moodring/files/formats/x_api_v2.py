"""Responses from version 2 of X's API, as they came or as twarc flattens them."""

from collections.abc import Iterator
from typing import Any

from moodring.files.formats.x_api_v1 import without_retweet_mark
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.posts import Post, time_of, unescaped


class User(Record):
    id: str | None = None
    username: str | None = None


class Note(Record):
    text: str | None = None


class Tweet(Record):
    id: str | None = None
    type: str | None = None  # of a reference
    author_id: str | None = None
    author: User | None = None
    created_at: str | None = None
    text: str | None = None
    note_tweet: Note | None = None
    referenced_tweets: "list[Tweet] | None" = None

    def whole_text(self) -> str:
        return (self.note_tweet and self.note_tweet.text) or self.text or ""


class Includes(Record):
    users: tuple[User, ...] = ()
    tweets: tuple[Tweet, ...] = ()


class Response(Tweet):
    """A flattened line is a post itself."""

    data: list[Tweet] | Tweet | None = None
    includes: Includes | None = None


def _posts(response: Response) -> Iterator[Post]:
    includes, data = response.includes or Includes(), response.data or response
    names = {user.id: user.username for user in includes.users}
    originals = {tweet.id: tweet for tweet in includes.tweets}
    for tweet in data if isinstance(data, list) else [data]:
        author = (tweet.author and tweet.author.username) or names.get(tweet.author_id) or tweet.author_id
        text = tweet.whole_text()
        for reference in tweet.referenced_tweets or ():
            if reference.type == "retweeted":
                text = originals.get(reference.id, reference).whole_text() or without_retweet_mark(text)
        if tweet.id:
            yield tweet.id, author, time_of(tweet.created_at), unescaped(text)


def _looks_like(record: dict[str, Any]) -> bool:
    data = record.get("data", record)
    tweet = data[0] if isinstance(data, list) and data else data
    if not has(tweet, "id", "text"):
        return has(record, "__twarc")
    is_response = has(record.get("meta"), "result_count") or has(record, "includes")
    is_flattened = has(tweet, "author_id") and has(tweet.get("author"), "username")
    return is_response or is_flattened or has(record, "__twarc") or has(tweet, "edit_history_tweet_ids")


_EXPORT = JsonExport(Response, _looks_like, _posts)
recognises, read = _EXPORT.recognises, _EXPORT.read
