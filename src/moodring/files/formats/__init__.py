"""The registry of formats. To add one, write a module like the others here and give it a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import foreign
from moodring.files.source import Source

# In the order in which they are offered a file: binary, then particular, then general.
_MODULES = {
    "parquet": "parquet",
    "xlsx": "workbook",
    "sentiment140": "sentiment140",
    "x-archive": "x_archive",
    "x-api-v1": "x_api_v1",
    "x-api-v2": "x_api_v2",
    "bluesky": "bluesky",
    "mastodon-api": "mastodon_api",
    "mastodon-archive": "mastodon_archive",
    "reddit": "reddit",
    "reddit-package": "reddit_package",
    "discord": "discord",
    "discord-package": "discord_package",
    "telegram": "telegram",
    "slack": "slack",
    "meta": "meta",
    "youtube": "youtube",
    "twitch": "twitch",
    "whatsapp": "whatsapp",
    "fasttext": "fasttext",
    "jsonl": "json_table",
    "json": "json_table",
    "log": "log",
    "csv": "delimited",
    "tsv": "delimited",
    "lines": "plain",
}
NAMES = tuple(_MODULES)


class Format(Protocol):
    """A module that reads one format. One for an export of many files also has a `LAYOUT`."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, *sources: Source) -> Iterator[pa.RecordBatch]:
        """Batches of one schema: at least one, if only an empty one."""


@dataclass(frozen=True)
class Layout:
    """The files of an export, as patterns for their paths from its top folder."""

    marker: str  # a file that only this kind of export has
    messages: str
    extras: str  # its other files, which are never opened


def named(name: str) -> Format:
    if name not in _MODULES:
        raise MoodringError(f"unknown format {name!r}: give --format one of {', '.join(NAMES)}")
    return cast(Format, import_module(f"{__name__}.{_MODULES[name]}"))


def recognise(source: Source) -> str:
    if source.options.format:
        return source.options.format
    name = next(name for name in NAMES if named(name).recognises(source))
    if name == "lines" or (name in ("csv", "jsonl") and source.head().lstrip().startswith(b"<")):
        foreign.check_text(source)
    return name
