"""Public data sets by name, split so that nothing held out is trained on."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from moodring.datasets import abuse, sentiment
from moodring.datasets.catalogue import CATALOGUE, LEAKING
from moodring.datasets.emoji import without_leak
from moodring.datasets.example import DataSet, Example
from moodring.datasets.matching import match_key
from moodring.errors import MoodringError

__all__ = ["DataSet", "Example", "describe", "labelled", "load", "names", "unprotected"]

_UNLABELLED = (abuse.LABELS, sentiment.LABELS)  # what an example without labels leaves unknown


def names() -> list[str]:
    return list(CATALOGUE)


def describe(name: str) -> DataSet:
    if name not in CATALOGUE:
        raise MoodringError(f"there is no data set {name!r}: choose from {', '.join(CATALOGUE)}")
    return CATALOGUE[name]


def load(
    name: str,
    split: str = "train",
    protocol: Literal["clean", "published"] = "clean",
    keys: frozenset[str] | None = None,
) -> list[Example]:
    """One split of a set. A training split has no repeats, and no text that any set holds out.

    `protocol="published"` keeps the label leak of SemEval-2018 Task 2, to stand beside published scores.
    `keys` is as for `unprotected`.
    """
    entry = describe(name)
    if split not in entry.splits:
        raise MoodringError(f"{name} has no {split!r} split: choose from {', '.join(entry.splits)}")
    if protocol not in ("clean", "published"):
        raise MoodringError(f"there is no protocol {protocol!r}: choose clean or published")
    examples = entry.read(split)
    if name in LEAKING and protocol == "clean":
        examples = (example._replace(text=without_leak(example.text)) for example in examples)
    return list(unprotected(examples, keys) if split == "train" else examples)


def unprotected(examples: Iterable[Example], keys: frozenset[str] | None = None) -> Iterator[Example]:
    """Each distinct example once, unless its text matches one in any set's validation or test split.

    `keys` stands in for `protected_keys()`, which takes a while to make.
    """
    protected, seen = protected_keys() if keys is None else keys, set()
    for example in examples:
        key = match_key(example.text)
        if key not in protected and (key, example.labels) not in seen:
            seen.add((key, example.labels))
            yield example


def labelled(name: str, split: str = "train") -> tuple[list[str], list[str] | list[list[str]]]:
    """Texts and labels as `moodring.train` and `moodring.evaluate` take them, without unlabelled texts.

    Of a set with several labels, those that it gives for every text are kept; if that leaves one, a text has
    that label or `none`. A tweet with several emoji has its first.
    """
    examples = [
        example for example in load(name, split) if example.labels or example.unknown not in _UNLABELLED
    ]
    texts = [example.text for example in examples]
    if not describe(name).multi_label:
        return texts, [example.labels[0] for example in examples]
    partial = {label for example in examples for label in example.unknown}
    held = [[label for label in example.labels if label not in partial] for example in examples]
    complete = {label for labels in held for label in labels}
    if not complete:
        raise MoodringError(
            f"{name} gives no label for all of its texts: read it with moodring.datasets.load"
        )
    return texts, [labels[0] if labels else "none" for labels in held] if len(complete) == 1 else held


@cache
def protected_keys() -> frozenset[str]:
    """The `match_key` of every text in a validation or test split."""
    held_out = {
        (entry.read, split) for entry in CATALOGUE.values() for split in entry.splits if split != "train"
    }
    return frozenset(match_key(example.text) for read, split in held_out for example in read(split))
