"""The archive that X gives an account's owner. Only posts, long posts and the account's name are opened."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, count, takewhile
from typing import TypeVar

import msgspec
import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.formats import Layout
from moodring.files.formats.x_api_v1 import Tweet, without_retweet_mark
from moodring.files.json_export import Record
from moodring.files.json_records import parse, records
from moodring.files.posts import Post, post_batch, unescaped
from moodring.files.source import Source

R = TypeVar("R")
Notes = dict[int, list[str]]  # by the second in which they were posted

_POST_FILES = r"(?:data/)?tweets?(?:-part\d+)?\.js|data/js/tweets/\d{4}_\d\d\.js"
LAYOUT = Layout(_POST_FILES, _POST_FILES, extras=r"(?:data|assets)/.*|tweets\.csv")

_ANY_FILE = re.compile(rb"\s*(?:window\.YTD\.|Grailbird\.data\.)")
_POSTS = re.compile(
    rb"\s*(?:window\.YTD\.(?:(?:community_|deleted_)?tweets?)\.part|Grailbird\.data\.tweets_)"
)
_NOTE_SECONDS = (0, -1, 1, -2, 2)
_OPENING_CHARACTERS = 40
_NOT_IN_BOTH = re.compile(r"^(?:@\w+\s+)+|https?://\S+|\W+")


class Entry(Tweet):
    """Archives from before 2020 do not wrap their posts."""

    tweet: Tweet | None = None


class Account(Record):
    username: str | None = None
    account: "Account | None" = None


class Core(Record):
    text: str


class Note(Record, rename="camel"):
    created_at: datetime
    core: Core


class NoteEntry(Record, rename="camel"):
    note_tweet: Note


def recognises(source: Source) -> bool:
    return bool(_ANY_FILE.match(source.head()))


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    for source in sources:
        if not _POSTS.match(source.head()):
            raise MoodringError(
                f"{source.name} does not hold an X archive's posts: give the whole archive, or its tweets.js"
            )
    accounts = _beside(sources[0], "account", Account)
    author = next(((entry.account or entry).username for entry in accounts), None)
    notes = _notes(sources[0])
    decoder = msgspec.json.Decoder(Entry)

    def decode(data: bytes) -> list[Post]:
        return [_whole((entry.tweet or entry).post(author), notes) for entry in decoder.decode_lines(data)]

    yield post_batch(sources[0], [])
    yield from (post_batch(file, parse(file, lines, decode)) for file in sources for lines in records(file))


def _beside(source: Source, stem: str, record: type[R]) -> Iterator[R]:
    names = chain([f"{stem}.js"], (f"{stem}-part{number}.js" for number in count(1)))
    for file in filter(None, takewhile(bool, map(source.neighbour, names))):
        for lines in records(file):
            yield from parse(file, lines, msgspec.json.Decoder(record).decode_lines)


def _notes(source: Source) -> Notes:
    notes = defaultdict(list)
    for entry in _beside(source, "note-tweet", NoteEntry):
        notes[int(entry.note_tweet.created_at.timestamp())].append(unescaped(entry.note_tweet.core.text))
    return dict(notes)


def _whole(post: Post, notes: Notes) -> Post:
    """A long post's text is in a note, which shares with it only its time and its opening words."""
    number, author, time, text = post
    if "…" in text and isinstance(time, float):
        second = int(time)
        nearby = [note for offset in _NOTE_SECONDS for note in notes.get(second + offset, ())]
        opening = _words(text.rpartition("…")[0]) if nearby else ""
        alike = [note for note in nearby if _words(note).startswith(opening[:_OPENING_CHARACTERS])]
        text = max(alike, key=lambda note: _words(note).startswith(opening), default=text)
    return number, author, time, without_retweet_mark(text)


def _words(text: str) -> str:
    """A reply's note lacks the mentions at its start, and links are shortened differently."""
    return _NOT_IN_BOTH.sub("", text)
