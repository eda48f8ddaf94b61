"""What every data set is made of, and the rules that several sets share."""

import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

SPLITS = ("train", "validation", "test")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_SPACED = re.compile(r" (?=[.,!?;:%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ")


class Example(NamedTuple):
    text: str
    labels: tuple[str, ...]  # those that hold
    unknown: tuple[str, ...] = ()  # those that the set says nothing about


@dataclass(frozen=True)
class DataSet:
    read: Callable[[str], Iterable[Example]]  # given a split
    task: str | None  # the built-in task whose labels it uses
    credit: str
    splits: tuple[str, ...] = SPLITS
    multi_label: bool = False


def marked(text: str, labels: tuple[str, ...], marks: str) -> Example:
    """`marks` has y (yes), n (no) or - (not said) for each of the labels."""
    holding, unknown = (tuple(a for a, mark in zip(labels, marks, strict=True) if mark == b) for b in "y-")
    return Example(text, holding, unknown)


def detokenise(text: str) -> str:
    """Takes out the spaces that a set's tokeniser put before punctuation and inside contractions."""
    return _SPACED.sub("", text).strip()


def split_by_hash(raw: str) -> str:
    """For sets published without splits: a fiftieth to test on, and another to validate on."""
    return {0: "test", 1: "validation"}.get(zlib.crc32(raw.encode()) % 50, "train")


def unescape(text: str) -> str:
    r"""Some sets spell characters as a literal `\u2019`, `\"` or `\n`."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).replace("\\n", " ").replace('\\"', '"')
