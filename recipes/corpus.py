"""The texts that the built-in model learns from."""

import hashlib
import json
import pickle
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from moodring import datasets
from moodring.atomic import replacing
from moodring.datasets import Example
from moodring.datasets.matching import match_key
from recipes import messages

_OPENING = 30  # characters
# Test messages that may lie beside the checkout. They are held out like any test split.
_CASES = sorted((Path(__file__).parents[2] / "shared" / "cases").glob("*.jsonl"))


@cache
def examples(work: Path, name: str, split: str = "train") -> list[Example]:
    """A split, kept in the work folder because cleaning it takes longer than most stages."""
    keys = partial(_protected_keys, work) if split == "train" else lambda: None
    return _cached(work, f"{name.replace('/', '-')}.{split}", lambda: datasets.load(name, split, keys=keys()))


def trainable(work: Path, texts: Iterable[str]) -> list[bool]:
    """Which texts match nothing that is held out. Ask about a text's final form, after any rewriting."""
    protected, written = _protected_keys(work), _held_out_written_keys()
    return [key not in protected and key not in written for key in map(match_key, texts)]


@cache
def _protected_keys(work: Path) -> frozenset[str]:
    lines = [line for path in _CASES for line in path.read_bytes().splitlines()]
    cases = {match_key(json.loads(line)["text"]) for line in lines}
    return _cached(work, "protected", datasets.protected_keys) | cases


@cache
def _held_out_written_keys() -> frozenset[str]:
    return frozenset(
        match_key(line.text) for split in ("validation", "test") for line in messages.lines(split)
    )


def _cached(work: Path, name: str, make: Callable[[], Any]) -> Any:
    path = work / "data" / _cache_key() / f"{name}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


@cache
def _cache_key() -> str:
    """Changes with anything that decides what a split holds: the readers, the pinned files and the cases."""
    sources = sorted(path for path in Path(datasets.__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources + _CASES)).hexdigest()[:16]


def whole_texts(work: Path, name: str) -> list[str]:
    """Training texts as their authors wrote them: with their emoji put back, for the sake of word vectors."""
    if datasets.describe(name).task in ("emoji", "emoji20"):
        return [f"{example.text} {' '.join(example.labels)}" for example in examples(work, name)]
    return [example.text for example in examples(work, name)]


def template(text: str) -> str:
    """The same for every text of one template of spam, since they open alike."""
    return match_key(text)[:_OPENING]
