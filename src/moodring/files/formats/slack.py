"""A Slack workspace's export, with a file for each channel and day, or messages from Slack's API."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

import msgspec
import pyarrow as pa

from moodring.files.formats import Layout
from moodring.files.json_export import JsonExport, Record
from moodring.files.json_records import parse, records
from moodring.files.posts import Post, joined, unescaped
from moodring.files.source import Source

LAYOUT = Layout(
    marker=r"(?:org_users|users|channels)\.json",
    messages=r"[^/]+/\d{4}-\d\d-\d\d\.json",
    extras=r"[^/]+\.json|[^/]+/[^/]+\.json|__uploads/.*|[^/]+/attachments/.*",
)

# Every other subtype is an event in the channel, such as a join or a new topic.
_WRITTEN = "bot_message file_comment file_share me_message reply_broadcast thread_broadcast tombstone".split()
_WORDY = ("pretext", "title", "text", "value", "fields", "elements", "blocks")
_MARKUP = re.compile(
    r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>"
    r"|`(?P<code>``.*?```|[^`\n]+`)"
    r"|:(?!(?<=\d:)\d+:)(?P<emoji>[a-z0-9_+'-]+):(?::skin-tone-(?P<tone>[2-6]):)?",
    re.DOTALL,
)
_LIGHTEST_TONE = 0x1F3FB  # skin-tone-2
_FLAG_A = 0x1F1E6
# Slack's own names for the emoji that it does not call as Unicode or GitHub does.
_OWN_NAMES = {"simple_smile": "🙂", "smiling_face_with_3_hearts": "🥰", "the_horns": "🤘", "spock_hand": "🖖"}


class User(Record):
    id: str = ""
    name: str | None = None


class Message(Record):
    ts: str
    subtype: str | None = None
    user: str | None = None
    username: str | None = None  # a bot's
    user_profile: User | None = None
    text: str | None = None
    # Apps put all sorts of things in these.
    blocks: list[dict[str, Any]] | None = None
    attachments: list[dict[str, Any]] | None = None


def read(*sources: Source) -> Iterator[pa.RecordBatch]:
    return _export(_user_names(sources[0])).read(*sources)


def recognises(source: Source) -> bool:
    return _export({}).recognises(source)


def _export(names: dict[str, str]) -> JsonExport[Message]:
    return JsonExport(Message, _looks_like, partial(_posts, names), "messages|matches")


def _looks_like(record: dict[str, Any]) -> bool:
    return record.get("type") == "message" and isinstance(record.get("ts"), str)


def _user_names(day: Source) -> dict[str, str]:
    files = filter(None, map(day.neighbour, ("../org_users.json", "../users.json")))
    decode = msgspec.json.Decoder(User).decode_lines
    users = (user for file in files for lines in records(file) for user in parse(file, lines, decode))
    return {user.id: user.name for user in users if user.name}


def _posts(names: dict[str, str], message: Message) -> list[Post | None]:
    if message.subtype is not None and message.subtype not in _WRITTEN:
        return [None]
    guest = message.user_profile.name if message.user_profile else None
    author = names.get(message.user or "") or guest or message.username or message.user
    text = "" if message.subtype == "tombstone" else _markup(message)  # what is left of a deleted message
    if "<" in text or ":" in text or "`" in text:  # far quicker than a search by the pattern
        text = _MARKUP.sub(partial(_rendered, message, names), text)
    return [(message.ts, author, float(message.ts), unescaped(text))]


def _markup(message: Message) -> str:
    """`text` repeats a person's blocks, but only stands in for an app's. A link's preview is left out."""
    text = message.text
    if not text or any(
        block.get("type") in ("section", "header", "markdown") for block in message.blocks or ()
    ):
        text = _words(message.blocks) or text
    attached = (each for each in message.attachments or () if not (message.text and "from_url" in each))
    return joined(text, *(_words(each) or _words(each.get("fallback")) for each in attached))


def _words(part: Any) -> str:
    """Of a block or an attachment, or of any element, field or text in one."""
    match part:
        case {"type": "actions" | "input" | "image" | "button"}:
            return ""
        case {"type": "emoji", "name": name}:
            return f":{name}:"
        case {"type": "user", "user_id": user}:
            return f"<@{user}>"
        case {
            "type": "rich_text_section" | "rich_text_quote" | "rich_text_preformatted",
            "elements": [*pieces],
        }:
            return "".join(map(_words, pieces))
        case dict():
            return joined(*(_words(part.get(key)) for key in _WORDY))
        case list():
            return joined(*map(_words, part))
    return part if isinstance(part, str) else ""


def _rendered(message: Message, names: dict[str, str], found: re.Match[str]) -> str:
    target, label, code, name, tone = found.groups()
    if target:
        return _reference(target, label, names)
    if code:
        return re.sub(r"<(\w+:[^<>|]+)>", r"\1", found[0])
    emoji = _standard_emoji(name) or _emoji_in_blocks(name, message.blocks or [])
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
    plain = re.sub("^male", "man", re.sub("^female", "woman", name.replace("-", "_")))
    if found := _shortcodes().get(f":{name}:") or _shortcodes().get(f":{plain}:") or _OWN_NAMES.get(plain):
        return found
    with suppress(KeyError):
        return named if (named := unicodedata.lookup(name.replace("_", " "))) >= "\u2600" else None
    return None


def _emoji_in_blocks(name: str, blocks: Sequence[Any]) -> str:
    """Rich text gives the code points of each emoji."""
    for block in blocks:
        match block:
            case {"name": named, "unicode": str(code)} if named == name:
                points = [int(point, 16) for point in code.split("-")]
                return "".join(chr(point) for point in points if not 0 <= point - _LIGHTEST_TONE < 5)
            case {"elements": list(inner)} if found := _emoji_in_blocks(name, inner):
                return found
    return ""
