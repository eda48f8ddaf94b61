"""The files in a folder, a zip or a tar, by their paths from its top."""

import os
import posixpath
import tarfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, cast

from moodring.errors import MoodringError
from moodring.files import compression, foreign
from moodring.files.options import ReadOptions
from moodring.files.source import Source

Folder = dict[str, Source]
_Member = tuple[str, Callable[[], IO[bytes]], int]  # path, opener, size

_ENCRYPTED = 0x1


def on_disk(path: Path, options: ReadOptions) -> Source:
    def neighbour(name: str) -> Source | None:
        return on_disk(path.parent / name, options) if (path.parent / name).is_file() else None

    status = path.stat()
    return Source(
        str(path), lambda: path.open("rb"), options, status.st_size, neighbour, status, can_seek=True
    )


def directory(top: Path, options: ReadOptions) -> Folder:
    def refuse(error: OSError) -> None:
        raise error

    found: Folder = {}
    for parent, folders, names in os.walk(top, onerror=refuse):
        folders[:] = [folder for folder in folders if not _is_hidden(folder)]
        here = Path(parent)
        inside = "".join(f"{part}/" for part in here.relative_to(top).parts)
        paths = {name: here / name for name in names if not _is_hidden(name)}
        found |= {inside + name: on_disk(path, options) for name, path in paths.items() if path.is_file()}
    return found


def archive(source: Source) -> Folder | None:
    """None if `source` is not an archive, or is a workbook, which is a zip as well."""
    with source.reporting_damage():
        if source.magic.startswith((b"PK\3\4", b"PK\5\6")):
            members = _zip_members(source)
        elif source.magic[257:263] in (b"ustar\0", b"ustar "):
            members = _tar_members(source)
        else:
            return None
    paths = {path for path, _, _ in members}
    if paths & {"[Content_Types].xml", "mimetype"}:
        if any(path.startswith("xl/") for path in paths) or _is_spreadsheet(source, members):
            return None
        raise foreign.refusal(source, foreign.DOCUMENT)
    folder: Folder = {}
    for path, opener, size in members:
        if not any(map(_is_hidden, path.split("/"))):
            neighbour = partial(_neighbour, folder, posixpath.dirname(path))
            folder[path] = Source(
                f"{source.name}/{path}", opener, source.options, size, neighbour, source.on_disk
            )
    return folder


def open_zip(source: Source, stream: IO[bytes]) -> zipfile.ZipFile:
    """A zip whose members are all within the limit on expansion; none can outgrow its declared size."""
    file = zipfile.ZipFile(stream)
    compression.check_expansion(source.name, stream.seek(0, 2), sum(i.file_size for i in file.infolist()))
    for info in file.infolist():
        compression.check_expansion(f"{source.name}/{info.filename}", info.compress_size, info.file_size)
        if info.flag_bits & _ENCRYPTED:
            raise MoodringError(f"{source.name} is locked with a password: unpack it first")
    return file


def _zip_members(source: Source) -> list[_Member]:
    file = open_zip(source, source.seekable())
    return [
        (posixpath.normpath(info.filename.replace("\\", "/")), partial(file.open, info), info.file_size)
        for info in file.infolist()
        if not info.is_dir()
    ]


def _tar_members(source: Source) -> list[_Member]:
    file = tarfile.TarFile(fileobj=source.seekable())
    extract = cast(Callable[[tarfile.TarInfo], IO[bytes]], file.extractfile)
    return [
        (posixpath.normpath(i.name), partial(extract, i), i.size)
        for i in file
        if i.isfile() and not i.issparse()
    ]


def _is_spreadsheet(source: Source, members: list[_Member]) -> bool:
    with source.reporting_damage():
        return any(b"spreadsheet" in opener().read(100) for path, opener, _ in members if path == "mimetype")


def _neighbour(folder: Folder, parent: str, name: str) -> Source | None:
    return folder.get(posixpath.normpath(posixpath.join(parent, name)))


def _is_hidden(name: str) -> bool:
    """Also true of what macOS adds to a zip, and of the lock file of an open workbook."""
    return name.startswith((".", "~$")) or name == "__MACOSX"
