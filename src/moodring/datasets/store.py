"""Finding a data set's files: in the data folder if they are there, else at their pinned addresses."""

import csv
import io
import os
import zipfile
from functools import cache
from pathlib import Path

import pooch

from moodring.errors import MoodringError


def folder() -> Path:
    return Path(os.environ.get("MOODRING_DATA") or Path.home() / ".cache" / "moodring" / "data")


@cache
def _pins() -> dict[str, tuple[str, str]]:
    entries = [
        line.split("\t") for line in Path(__file__).with_name("files.tsv").read_text().splitlines()[1:]
    ]
    return {name: (digest, url) for name, digest, url in entries}


def names_under(prefix: str) -> list[str]:
    return [name for name in _pins() if name.startswith(prefix)]


def fetch(name: str) -> Path:
    """The file, checked against its SHA-256."""
    digest, url = _pins()[name]
    path = folder() / name
    if path.exists():
        if pooch.file_hash(str(path)) != digest:
            raise MoodringError(f"{path} is not the published file: delete it, and it is fetched again")
        return path
    if not url:
        raise MoodringError(f"{name} has no public address: put it at {path}")
    try:
        return Path(pooch.retrieve(url, digest, fname=path.name, path=path.parent))
    except (OSError, ValueError) as error:
        raise MoodringError(
            f"could not download {url}: to work offline, set MOODRING_DATA to a folder that holds {name}"
        ) from error


def read_text(name: str, member: str | None = None) -> str:
    if member is None:
        return fetch(name).read_bytes().decode("utf-8-sig")
    with zipfile.ZipFile(fetch(name)) as archive:
        return archive.read(member).decode()


def lines(name: str, member: str | None = None) -> list[str]:
    """Split at line feeds only: tweets hold every other kind of line break."""
    return [line.removesuffix("\r") for line in read_text(name, member).removesuffix("\n").split("\n")]


def rows(name: str, delimiter: str = ",", member: str | None = None) -> list[list[str]]:
    text = io.StringIO(read_text(name, member), newline="")
    return [row for row in csv.reader(text, delimiter=delimiter) if row]


def records(name: str, delimiter: str = ",", member: str | None = None) -> list[dict[str, str]]:
    header, *body = rows(name, delimiter, member)
    return [dict(zip(header, row, strict=True)) for row in body]
