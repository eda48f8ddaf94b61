"""How much a complaint's writer needs an answer, by the signs in needs.toml. Rudeness is none."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

PRESSING = 3.2  # the least score that is listed: a plain sign, or a faint one with more to it
_PLAINLY_PLEASED = 0.8  # a lower polarity may be sarcasm or good manners


class _Kind(NamedTuple):
    weight: float
    plain: str
    any: str  # plain or faint


class Needs(NamedTuple):
    scores: np.ndarray  # float32; zero where there is no sign
    kinds: np.ndarray  # uint8, a bit for each need


def weigh_needs(texts: pa.Array, polarity: np.ndarray) -> Needs:
    """`polarity` is NaN for a text that was not judged.

    Each call builds its automata afresh, which takes as long as reading 50,000 texts, so give it many.
    """
    needs, more = _kinds()
    rows = np.flatnonzero(polarity < _PLAINLY_PLEASED)
    some = pc.ascii_lower(texts.take(rows))
    parts = np.array([_weights(some, need) for need in needs.values()])
    needy = parts.any(axis=0)
    rows, some, parts = rows[needy], some.filter(needy), parts[:, needy]
    found = Needs(np.zeros(len(texts), np.float32), np.zeros(len(texts), np.uint8))
    found.kinds[rows] = np.packbits(parts > 0, axis=0, bitorder="little")[0]
    # Polarity sets complaints above questions and thanks, and stops counting before anger does.
    unhappiness = -2 * np.maximum(polarity[rows], -0.3) - 0.6
    gravest = parts.max(axis=0)
    total = gravest + (parts.sum(axis=0) - gravest) / 2 + sum(_weights(some, kind) for kind in more.values())
    found.scores[rows] = np.maximum(total + unhappiness, 0)
    return found


def need_names(kinds: int, score: float) -> list[str]:
    """None, unless they are pressing."""
    return [name for bit, name in enumerate(_kinds()[0]) if kinds >> bit & 1 and score >= PRESSING]


def sign_spans(text: str) -> list[tuple[int, int]]:
    pattern = "|".join(need.any for need in _kinds()[0].values())
    return [found.span() for found in re.finditer(rf"\b(?:{pattern})\b", text, re.IGNORECASE)]


def _weights(texts: pa.Array, kind: _Kind) -> np.ndarray:
    found = _found(texts, kind.any)
    weights = found * float(kind.weight)
    if kind.plain != kind.any and found.any():
        weights[found] *= np.where(_found(texts.filter(found), kind.plain), 1, 0.5)
    return weights


def _found(texts: pa.Array, pattern: str) -> np.ndarray:
    """One pattern for all the needs would be slower, as its automaton outgrows RE2's cache."""
    return pc.match_substring_regex(texts, rf"\b(?:{pattern})\b").to_numpy(zero_copy_only=False)


@cache
def _kinds() -> tuple[dict[str, _Kind], dict[str, _Kind]]:
    """The needs, and what only adds to one."""

    def pattern(signs: list[str]) -> str:
        spaced = "|".join(signs).replace("[ -]", r"[\s-]").replace(" ~ ", r" (?:[!-~]+ ){0,3}")
        return spaced.replace(" ?", r"\s?").replace(" ", r"\s+").replace("'", "(?:'|’)?")

    def kinds(tables: dict[str, Any]) -> dict[str, _Kind]:
        return {
            name: _Kind(own["weight"], pattern(own["plain"]), pattern(own["plain"] + own.get("faint", [])))
            for name, own in tables.items()
        }

    tables = tomllib.loads(Path(__file__).with_name("needs.toml").read_text("utf-8"))
    more = tables.pop("more")
    return kinds(tables), kinds(more)
