"""From the paths that a user gives to the files that hold messages, each with its format."""

import codecs
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import folders, formats, limits
from moodring.files.options import ReadOptions
from moodring.files.pipe import Pipe
from moodring.files.source import Source
from moodring.files.wording import counted

# In a folder, other files are taken for pictures and the like. Reddit's dumps have no extension.
_DATA_SUFFIX = re.compile(r"(?:\.(?:[ctp]sv|tab|txt|jsonl?|ndjson|parquet|xlsx?|ods|zip|tar|tgz))?")
_NOT_DATA = re.compile(r"(?:.*/)?(?:readme|licen[cs]e|_success)(?:\.\w+)?", re.IGNORECASE)
_PRIVATE = re.compile(rb"\W*window\.YTD\.direct_message")
_log = logging.getLogger("moodring")


@dataclass(frozen=True)
class Part:
    """One table or export: usually one file."""

    format: str
    sources: list[Source]

    @property
    def name(self) -> str:
        return self.sources[0].name

    def batches(self) -> Iterator[pa.RecordBatch]:
        for source in self.sources:
            source.forget_faults()
        return formats.named(self.format).read(*self.sources)


def find_parts(path: str, options: ReadOptions) -> list[Part]:
    """`path` is a file, a folder, an archive, or `-` for standard input."""
    try:
        if Path(path).is_dir():
            return _required(path, _in_folder(folders.directory(Path(path), options), options, 0))
        source = _source(path, options)
    except OSError as error:
        raise MoodringError(f"cannot read {error.filename or path}: {error.strerror}") from None
    if source.size is None and not source.magic:
        return [Part("lines", [source])]  # a filter earlier in a pipeline may well let nothing through
    if _is_blank(source):
        raise MoodringError(f"{source.name} is empty")
    return _required(source.name, _in_file(source, 0))


def _source(path: str, options: ReadOptions) -> Source:
    if path == "-":
        source = Source("standard input", Pipe(sys.stdin.buffer).open, options, None)
        with suppress(io.UnsupportedOperation):
            source.on_disk = os.fstat(sys.stdin.buffer.fileno())  # for `< file`
        return source
    if Path(path).is_file():
        return folders.on_disk(Path(path), options)
    return Source(path, Pipe(Path(path).open("rb")).open, options, None)


def _required(name: str, parts: list[Part]) -> list[Part]:
    if not parts:
        raise MoodringError(f"{name} holds no table and no export with messages that moodring can read")
    return parts


def _is_blank(source: Source) -> bool:
    return len(source.magic) < 512 and not source.magic.removeprefix(codecs.BOM_UTF8).strip()


def _in_file(source: Source, depth: int) -> list[Part]:
    if _PRIVATE.match(source.magic):
        raise MoodringError(f"{source.name} is private, and an X archive's private messages are never read")
    folder = folders.archive(source)
    if folder is None:
        return [Part(formats.recognise(source), [source])]
    if depth == limits.ARCHIVE_DEPTH:
        raise MoodringError(f"{source.name} is past the limit of {depth} archives inside one another")
    return _in_folder(folder, source.options, depth + 1)


def _in_folder(folder: folders.Folder, options: ReadOptions, depth: int) -> list[Part]:
    files = dict(sorted(folder.items(), key=lambda item: _natural_order(item[0])))
    parts = [part for name in formats.NAMES for part in _take_exports(files, name, options)]
    others = [path for path, source in files.items() if not _may_hold_messages(path, source)]
    for path in sorted(files.keys() - others):
        parts += _in_file(files[path], depth)
    if others and parts:
        _log.info("Passed over %s, such as %s", counted(len(others), "other file"), files[others[0]].name)
    return sorted(parts, key=lambda part: _natural_order(part.name))


def _may_hold_messages(path: str, source: Source) -> bool:
    return bool(_DATA_SUFFIX.fullmatch(source.suffix)) and not (
        _NOT_DATA.fullmatch(path) or _is_blank(source)
    )


def _take_exports(files: folders.Folder, name: str, options: ReadOptions) -> Iterator[Part]:
    """Take out of `files` all that belong to an export in the format `name`."""
    layout: formats.Layout | None = getattr(formats.named(name), "LAYOUT", None)
    if layout is None:
        return
    marked = re.compile(rf"((?:[^/]+/)*?)(?:{layout.marker.pattern})")
    for top in sorted({found[1] for found in map(marked.fullmatch, files) if found}):
        inside = {path.removeprefix(top): path for path in files if path.startswith(top)}
        sources = [files[path] for own, path in inside.items() if layout.messages.fullmatch(own)]
        if any(map(formats.named(name).recognises, sources)):
            yield Part(options.format or name, sources)
            for own, path in inside.items():
                if layout.messages.fullmatch(own) or layout.extras.fullmatch(own):
                    del files[path]


def _natural_order(path: str) -> list[list[str]]:
    """`tweets.js` sorts before `tweets-part2.js`, and that before `tweets-part10.js`."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), path)
    return [name.split(".") for name in padded.split("/")]
