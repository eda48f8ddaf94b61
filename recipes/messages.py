"""The messages in `written/`: model-written and model-labelled, of kinds that the public sets lack.

A line is `sentiment | emotions | abuse | text`. Sentiment is +, 0, - or ? (unclear); emotions are names or a
dot; abuse is a dot, o (offensive), a (attack) or h (hate). Identities are placeholders, filled at random.
"""

import zlib
from pathlib import Path

from numpy.random import Generator

from moodring import datasets
from moodring.datasets import Example, abuse, sentiment
from recipes.identities import PLACEHOLDER, filled

_FOLDER = Path(__file__).with_name("written")
_HELD_OUT = 12  # one line in this many
_SENTIMENTS = dict(zip("-0+", sentiment.LABELS, strict=True))
_ABUSE = {".": (), "o": ("offensive",), "a": ("offensive", "attack"), "h": ("offensive", "hate")}


def examples(split: str, random: Generator, copies: int = 1, kind: str = "*") -> dict[str, list[Example]]:
    """The same texts for each task. A line that names an identity comes `copies` times."""
    made: dict[str, list[Example]] = {"sentiment": [], "emotion": [], "abuse": []}
    for mood, emotions, harm, template in _lines(split, kind):
        for _ in range(copies if PLACEHOLDER.search(template) else 1):
            text = filled(template, random)
            made["sentiment"].append(
                Example(text, (), sentiment.LABELS) if mood == "?" else Example(text, (_SENTIMENTS[mood],))
            )
            made["emotion"].append(Example(text, () if emotions == "." else tuple(emotions.split(","))))
            made["abuse"].append(Example(text, _ABUSE[harm], abuse.LABELS[1:2] if harm == "h" else ()))
    return made


def _lines(split: str, kind: str) -> list[list[str]]:
    paths = sorted(_FOLDER.glob(f"{kind}.txt"))
    lines = [line.split(" | ") for path in paths for line in path.read_text("utf-8").splitlines()]
    own = [line for line in lines if (zlib.crc32(line[-1].encode()) % _HELD_OUT > 0) == (split == "train")]
    allowed = {example.text for example in datasets.unprotected(Example(line[-1], ()) for line in own)}
    return [line for line in own if line[-1] in allowed]
