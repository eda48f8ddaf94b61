"""What every data set is made of, and the rules that several sets share."""

import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

SPLITS = ("train", "validation", "test")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")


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


def split_by_hash(raw: str) -> str:
    """For sets published without splits: a fiftieth to test on, and another to validate on."""
    return {0: "test", 1: "validation"}.get(zlib.crc32(raw.encode()) % 50, "train")


def unescape(text: str) -> str:
    r"""Some sets spell characters as a literal `\u2019`, `\"` or `\n`."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).replace("\\n", " ").replace('\\"', '"')
