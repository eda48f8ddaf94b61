"""Small stand-ins for the files, models and data sets that examples name. The name tells the kind."""

import csv
import json
import re
import shutil
import zipfile
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import moodring
from moodring import datasets
from moodring.files.compression import zstd
from tests import tiny
from tests.docs.pages import ROOT

_OPINIONS = {"positive": "I love this", "negative": "I hate this"}
LABELS = list(_OPINIONS) * 15
TEXTS = [f"{_OPINIONS[label]} thing number {number}" for number, label in enumerate(LABELS)]
_HUB_NAME = re.compile(r"[\w-]+/[\w-]+")
_SECONDS = 1_710_450_300


def furnish(name: str) -> None:
    """Make what is named in the working folder, unless it is there or is no kind of input."""
    write = next((write for pattern, write in _KINDS.items() if fnmatch(name, pattern)), None)
    if write is None and _HUB_NAME.fullmatch(name) and name not in datasets.names():
        write = _hub_model
    if write and not (path := Path(name)).exists() and path.resolve().is_relative_to(Path.cwd()):
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path)


def shrink_data_sets(patch) -> None:
    for name, entry in datasets.CATALOGUE.items():
        labels = moodring.load().tasks.get(entry.task, moodring.load().task()).labels
        examples = [datasets.Example(text, (labels[number % 2],)) for number, text in enumerate(TEXTS)]
        patch.setitem(datasets.CATALOGUE, name, replace(entry, read=lambda _, examples=examples: examples))
    patch.setattr(datasets, "protected_keys", frozenset)


def _hub_model(path):
    """transformers takes a folder of that name before it asks the hub."""
    tiny.save_classifier(path, sorted({*" ".join(TEXTS).lower().split()}), list(_OPINIONS))


def _table(path):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label", "mood"), *zip(TEXTS, LABELS, LABELS, strict=True)])


def _folder(path):
    path.mkdir()
    _table(path / "messages.csv")


def _whatsapp(path):
    path.write_text("".join(f"14/03/2024, 21:05 - Ann: {text}\n" for text in TEXTS))


def _telegram(path):
    message = {"id": 1, "type": "message", "date": "2024-03-14T21:05:00", "from": "Ann"}
    path.write_text(json.dumps({"messages": [message | {"text": text} for text in TEXTS]}))


def _reddit(path):
    comment = {"id": "a", "author": "ann", "created_utc": _SECONDS, "link_id": "t3"}
    path.write_bytes(
        zstd.compress("\n".join(json.dumps(comment | {"body": text}) for text in TEXTS).encode())
    )


def _x_archive(path):
    tweet = {"id_str": "1", "created_at": "Thu Mar 14 21:05:00 +0000 2024"}
    tweets = [{"tweet": tweet | {"full_text": text}} for text in TEXTS]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data/tweets.js", f"window.YTD.tweets.part0 = {json.dumps(tweets)}")


_KINDS = {
    "examples/*": lambda path: shutil.copy(ROOT / path, path),
    "*.csv": _table,
    "*/": _folder,
    "WhatsApp*.txt": _whatsapp,
    "*.txt": lambda path: path.write_text("\n".join(TEXTS)),
    "*.json": _telegram,
    "*.zst": _reddit,
    "*.zip": _x_archive,
}
