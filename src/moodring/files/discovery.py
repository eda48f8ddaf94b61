"""From the paths that a user gives to the files that hold messages, each with its format."""

import codecs
import glob
import io
import logging
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import folders, foreign, formats, limits
from moodring.files.json_arrays import tables_in
from moodring.files.json_scan import depth_of
from moodring.files.options import ReadOptions
from moodring.files.pipe import Pipe
from moodring.files.source import Source
from moodring.files.wording import counted

# In a folder, other files are taken for pictures and the like. Reddit's dumps have no extension.
_DATA_SUFFIX = re.compile(r"(?:\.(?:[ctp]sv|tab|txt|jsonl?|ndjson|parquet|xls[xm]?|ods|zip|tar|tgz))?")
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

    def rewind(self) -> None:
        for source in self.sources:
            source.rewind()

    def batches(self) -> Iterator[pa.RecordBatch]:
        self.rewind()
        return formats.named(self.format).read(*self.sources)


def find_parts(paths: Sequence[str | os.PathLike[str]], options: ReadOptions) -> list[Part]:
    """A path is a file, a folder, an archive, a pattern such as `*.csv`, or `-` for standard input."""
    if options.format is not None:
        formats.named(options.format)
    if not paths:
        raise MoodringError("there is nothing to read: name a file")
    return [part for path in paths for each in _matches(os.fspath(path)) for part in _at_path(each, options)]


def _matches(path: str) -> list[str]:
    """Windows leaves patterns to the program."""
    found = [] if os.path.lexists(path) else glob.glob(path)  # noqa: PTH207
    return sorted(found, key=_natural_order) or [path]


def load_readers() -> None:
    for name in formats.NAMES:
        formats.named(name)
    depth_of(b"")


def _at_path(path: str, options: ReadOptions) -> list[Part]:
    try:
        if Path(path).is_dir():
            return _in_folder(path, folders.directory(Path(path), options), options, 0)
        source = folders.on_disk(Path(path), options) if path != "-" and Path(path).is_file() else None
        source = source or _piped(path, options)
    except OSError as error:
        raise MoodringError(f"cannot read {error.filename or path}: {error.strerror}") from None
    if source.pipe and not source.magic:
        return [Part("lines", [source])]  # a filter earlier in a pipeline may well let nothing through
    if _is_blank(source):
        raise MoodringError(f"{source.name} is empty")
    return _in_file(source, 0)


def _piped(path: str, options: ReadOptions) -> Source:
    if path == "-" and sys.stdin is None:
        raise MoodringError("standard input is closed: name a file")
    stream = sys.stdin.buffer if path == "-" else Path(path).open("rb")  # noqa: SIM115
    pipe = Pipe(stream, options.live)
    source = Source("standard input" if path == "-" else path, pipe.open, options, None, pipe=pipe)
    with suppress(io.UnsupportedOperation):
        source.on_disk = os.fstat(stream.fileno())  # for `< file`
    return source


def _is_blank(source: Source) -> bool:
    return len(source.magic) < 512 and not source.magic.removeprefix(codecs.BOM_UTF8).strip()


def _in_file(source: Source, depth: int) -> list[Part]:
    if _PRIVATE.match(source.magic):
        raise MoodringError(f"{source.name} is private, and an X archive's private messages are never read")
    if kind := foreign.binary_kind(source):
        raise foreign.refusal(source, kind)
    folder = folders.archive(source)
    if folder is None:
        name = formats.recognise(source)
        return [Part(name, [each]) for each in (tables_in(source) if name in ("json", "jsonl") else [source])]
    if depth == limits.ARCHIVE_DEPTH:
        raise MoodringError(f"{source.name} is past the limit of {depth} archives inside one another")
    return _in_folder(source.name, folder, source.options, depth + 1)


def _in_folder(name: str, folder: folders.Folder, options: ReadOptions, depth: int) -> list[Part]:
    files = dict(sorted(folder.items(), key=lambda item: _natural_order(item[0])))
    parts = [part for each in formats.NAMES for part in _take_exports(files, each, options)]
    read = {source for part in parts for source in part.sources}
    for path, source in files.items():
        if _may_hold_messages(path, source):
            parts += _in_file(source, depth)
            read.add(source)
    others = [source for source in folder.values() if source not in read]
    if not parts:
        has_pages = any(source.suffix == ".html" for source in others)
        raise MoodringError(
            f"{name} holds no table and no export with messages that moodring can read"
            + ". It has HTML pages: export the messages as JSON" * has_pages
        )
    if others:
        _log.info("Passed over %s, such as %s", counted(len(others), "other file"), others[0].name)
    return sorted(parts, key=lambda part: _natural_order(part.name))


def _may_hold_messages(path: str, source: Source) -> bool:
    return bool(_DATA_SUFFIX.fullmatch(source.suffix)) and not (
        _NOT_DATA.fullmatch(path) or _is_blank(source) or foreign.binary_kind(source)
    )


def _take_exports(files: folders.Folder, name: str, options: ReadOptions) -> Iterator[Part]:
    """Take out of `files` all that belong to an export in the format `name`."""
    layout: formats.Layout | None = getattr(formats.named(name), "LAYOUT", None)
    if layout is None:
        return
    marked = re.compile(rf"((?:[^/]+/)*?)(?:{layout.marker})")
    for top in sorted({found[1] for found in map(marked.fullmatch, files) if found}):
        inside = {path.removeprefix(top): path for path in files if path.startswith(top)}
        sources = [files[path] for own, path in inside.items() if re.fullmatch(layout.messages, own)]
        if any(map(formats.named(name).recognises, sources)):
            is_whole = options.format in (None, name)
            yield from (
                [Part(name, sources)] if is_whole else (Part(str(options.format), [s]) for s in sources)
            )
            for own, path in inside.items():
                if re.fullmatch(f"{layout.messages}|{layout.extras}", own):
                    del files[path]


def _natural_order(path: str) -> list[list[str]]:
    """`tweets.js` sorts before `tweets-part2.js`, and that before `tweets-part10.js`."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), path)
    return [name.split(".") for name in padded.split("/")]
