"""Naming the kinds of file that hold no rows of messages, so that none is scored as if it did."""

import re

import filetype

from moodring.errors import MoodringError
from moodring.files.source import Source

DOCUMENT = "a document: save its messages as text, one a line"
_BINARY = re.compile(rb"[\0-\x06\x0e-\x19]")
_BY_TYPE = {"image": "a picture", "audio": "a sound recording", "video": "a video", "font": "a font"}
_BY_EXTENSION = dict.fromkeys(("pdf", "rtf", "doc", "ppt"), DOCUMENT) | {
    "7z": "a 7z archive: unpack it first",
    "rar": "a RAR archive: unpack it first",
    "sqlite": "a SQLite database: export its messages as CSV",
}
_TAGS = "html|head|body|meta|title|style|script|table|div"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?"
_STAMP = rf"(?:[\d./-]{{6,10}},? |(?:Today|Yesterday) at )?{_CLOCK}(?:\W?[AaPp][Mm])?(?: UTC)?"
# A stamp before a name, after one, or alone on its line.
_STAMPED = (
    rf"(?:[\[(]{_STAMP}[\])].*|{_STAMP}(?:\t.*|,? - .*)?"
    rf"|.{{1,40}}(?:[\[(]{_STAMP}[\])](?::.*)?|(?: [—–-] |  |, ){_STAMP}))\r?\n"
)
_BY_TEXT = {
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!(?:DOCTYPE svg|--)[^>]*>\s*)*<svg\b": "a picture (SVG)",
    rf"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|(?:{_TAGS})[\s>])": (
        "an HTML page: export the messages as JSON or CSV"
    ),
    r"\s*<(?:\?xml|!DOCTYPE|[\w:]+(?: [^<>]*=[^<>]*)?>\s*<[\w:]+[ >])": "XML: save it as CSV or JSON",
    r"WEBVTT|\s*\d+\r?\n[\d:,.]+ --> ": "subtitles",
    r"BEGIN:V[A-Z]+\r?\n": "a calendar or a list of contacts",
    r"(?:.*\n){0,30}?From: .*\n(?:.*\n){0,9}?(?:Sent|Date|Subject|To|Type): ": "mail, or a chat with headers",
    rf"(?:(?:.*\n){{0,12}}?{_STAMPED}){{2}}|={{20,}}\r?\nGuild: ": "a chat in an unknown layout",
    r"(?:[^\0-\x06]*+[\0-\x06]){20}": "binary data",
}
_JUDGED_BYTES = 4096


def binary_kind(source: Source) -> str | None:
    found = filetype.guess(source.magic) if source.magic else None
    # Many signatures are a few letters, with which a message could start too.
    if found is None or not (_BINARY.search(source.magic) or found.extension in ("pdf", "rtf")):
        return None
    if found.extension in ("zip", "tar", "xls", "xlsx", "ods") or source.magic.startswith(b"PK"):
        return None
    return _BY_TYPE.get(found.mime.partition("/")[0]) or _BY_EXTENSION.get(found.extension, "binary data")


def refusal(source: Source, kind: str) -> MoodringError:
    return MoodringError(f"{source.name} is no table or export, and seems to be {kind}")


def check_text(source: Source) -> None:
    """Call on text that no particular format has claimed."""
    start = source.head()[:_JUDGED_BYTES].decode(errors="replace")
    for pattern, kind in _BY_TEXT.items():
        if re.match(pattern, start):
            raise refusal(source, f"{kind}. To score each of its lines all the same, give --format lines")
    if re.match(r"(?:\w[\w .]{0,30}: .*\n){3}", start):
        source.note(f"The lines of {source.name} seem to start with names, which are scored with them")
