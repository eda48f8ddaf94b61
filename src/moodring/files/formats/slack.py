"""A Slack workspace's export: a folder for each channel, with a file for each day."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

import msgspec
import pyarrow as pa

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record, has
from moodring.files.json_records import parse, records
from moodring.files.posts import Post, unescaped
from moodring.files.source import Source

LAYOUT = Layout(
    marker=re.compile(r"(?:org_users|users|channels)\.json"),
    messages=re.compile(r"[^/]+/\d{4}-\d\d-\d\d\.json"),
    extras=re.compile(r"[^/]+\.json|[^/]+/[^/]+\.json|__uploads/.*|[^/]+/attachments/.*"),
)

# Every other subtype is an event in the channel, such as a join or a new topic.
_WRITTEN = frozenset(
    (
        None,
        "bot_message",
        "file_comment",
        "file_share",
        "me_message",
        "reply_broadcast",
        "thread_broadcast",
        "tombstone",
    )
)
_MARKUP = re.compile(
    r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>"
    r"|`(?P<code>``.*?```|[^`\n]+`)"
    r"|:(?!(?<=\d:)\d+:)(?P<emoji>[a-z0-9_+'-]+):(?::skin-tone-(?P<tone>[2-6]):)?",
    re.DOTALL,
)
_LIGHTEST_TONE = 0x1F3FB  # skin-tone-2
_FLAG_A = 0x1F1E6


class User(Record):
    id: str = ""
    name: str | None = None


class Element(Record):
    """A node of a message's rich text."""

    name: str | None = None
    unicode: str | None = None
    elements: "list[Element] | None" = None


class Message(Record):
    ts: str
    subtype: str | None = None
    user: str | None = None
    username: str | None = None  # a bot's
    user_profile: User | None = None
    text: str | None = None
    blocks: msgspec.Raw = msgspec.Raw(b"null")


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    return JsonExport(Message, _looks_like, partial(_posts, _user_names(sources[0]))).read(*sources)


def recognises(source: Source) -> bool:
    return JsonExport(Message, _looks_like, partial(_posts, {})).recognises(source)


def _looks_like(record: dict[str, Any]) -> bool:
    return has(record, "ts", "text") and record.get("type") == "message" and isinstance(record["ts"], str)


def _user_names(day: Source) -> dict[str, str]:
    files = filter(None, map(day.neighbour, ("../org_users.json", "../users.json")))
    decode = msgspec.json.Decoder(User).decode_lines
    users = (user for file in files for lines in records(file) for user in parse(file, lines, decode))
    return {user.id: user.name for user in users if user.name}


def _posts(names: dict[str, str], messages: list[Message]) -> list[Post]:
    return [
        (message.ts, _author(message, names), float(message.ts), _text(message, names))
        for message in messages
        if message.subtype in _WRITTEN
    ]


def _author(message: Message, names: dict[str, str]) -> str | None:
    guest = message.user_profile.name if message.user_profile else None
    return names.get(message.user or "") or guest or message.username or message.user


def _text(message: Message, names: dict[str, str]) -> str:
    text = message.text
    if not text or message.subtype == "tombstone":  # what is left of a deleted message
        return ""
    if "<" in text or ":" in text or "`" in text:  # far quicker than a search by the pattern
        text = _MARKUP.sub(partial(_rendered, message, names), text)
    return unescaped(text)


def _rendered(message: Message, names: dict[str, str], found: re.Match[str]) -> str:
    target, label, code, name, tone = found.groups()
    if target:
        return _reference(target, label, names)
    if code:
        return re.sub(r"<(\w+:[^<>|]+)>", r"\1", found[0])
    emoji = _standard_emoji(name) or _emoji_in_blocks(name, message.blocks)
    if emoji and tone:
        return emoji[0] + chr(_LIGHTEST_TONE + int(tone) - 2) + emoji[1:].removeprefix("\ufe0f")
    return emoji or found[0]


def _reference(target: str, label: str | None, names: dict[str, str]) -> str:
    """`<@U1>`, `<#C1|general>`, `<!here>`, `<!subteam^S1|@team>` or `<https://...|label>`."""
    if target[0] == "@":
        return "@" + (names.get(target[1:]) or label or target[1:])
    if target[0] == "#":
        return "#" + (label or target[1:])
    if target[0] == "!":
        return label or "@" + target[1:]
    return label or target.removeprefix("mailto:")


@cache
def _shortcodes() -> dict[str, str]:
    import emoji

    qualified = [
        (text, data)
        for text, data in emoji.EMOJI_DATA.items()
        if data["status"] <= emoji.STATUS["fully_qualified"]
    ]
    official = {data["en"].lower(): text for text, data in qualified}
    return official | {alias: text for text, data in qualified for alias in data.get("alias", ())}


@lru_cache(maxsize=4096)
def _standard_emoji(name: str) -> str | None:
    if re.fullmatch("flag-[a-z]{2}", name):
        return "".join(chr(_FLAG_A + ord(letter) - ord("a")) for letter in name[-2:])
    return _shortcodes().get(f":{name}:") or _shortcodes().get(f":{name.replace('-', '_')}:")


def _emoji_in_blocks(name: str, blocks: msgspec.Raw) -> str | None:
    """Slack has names of its own for some emoji, and gives their code points in the rich text."""
    try:
        pending = msgspec.json.decode(blocks, type=list[Element] | None) or []
    except msgspec.ValidationError:  # an app's blocks may use these keys for other things
        return None
    for element in pending:
        if element.name == name and element.unicode:
            points = [int(point, 16) for point in element.unicode.split("-")]
            return "".join(chr(point) for point in points if not 0 <= point - _LIGHTEST_TONE < 5)
        pending += element.elements or ()
    return None
