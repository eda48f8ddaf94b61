"""The messages in `written/`: model-written and model-labelled, of kinds that the public sets lack.

A line is `sentiment | emotions | abuse | harm | text`. A dot means none, and a question mark not labelled.

    sentiment  +, 0 or -
    emotions   their names, with commas between
    abuse      o (offensive), a (attack) or h (hate)
    harm       any of p (profanity), i (insult), t (threat), x (sexual), v (severe) and s (self_harm)

Identities are placeholders, filled at random. Each split is a folder of batches that were written apart.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from moodring.datasets import Example, abuse, emotion, harm, sentiment
from moodring.datasets.example import marked
from recipes.identities import PLACEHOLDER, filled

TASKS = ("sentiment", "emotion", "abuse", "harm")
_FOLDER = Path(__file__).with_name("written")
_SENTIMENTS = dict(zip("-0+", sentiment.LABELS, strict=True))
_ABUSE_MARKS = {".": "nnn", "o": "ynn", "a": "yyn", "h": "y-y", "?": "---"}
_HARM_LETTERS = "pitxvs"
# What a line's abuse says of its harm, where that was not labelled.
_IMPLIED_HARM_MARKS = {".": "nnnnn-", "o": "--n-n-", "a": "-----n", "h": "-----n", "?": "------"}


class Line(NamedTuple):
    kind: str  # its file's name
    sentiment: str
    emotions: str
    abuse: str
    harm: str
    text: str


@cache
def lines(split: str, kind: str = "*") -> list[Line]:
    paths = sorted((_FOLDER / split).glob(f"{kind}.txt"))
    return [
        Line(path.stem, *row.split(" | ")) for path in paths for row in path.read_text("utf-8").splitlines()
    ]


def examples(split: str, random: Generator, copies: int = 1, kind: str = "*") -> dict[str, list[Example]]:
    """The same texts for each task. A line that names an identity comes `copies` times.

    A filled line can match a held-out text, so training passes them through `corpus.trainable`.
    """
    rows = [
        labelled(line, filled(line.text, random))
        for line in lines(split, kind)
        for _ in range(copies if PLACEHOLDER.search(line.text) else 1)
    ]
    return {task: [row[task] for row in rows] for task in TASKS}


def labelled(line: Line, text: str) -> dict[str, Example]:
    """The line's labels for each task."""
    emotions = tuple(name for name in line.emotions.split(",") if name in emotion.LABELS)
    harm_marks = "".join("y" if letter in line.harm else "n" for letter in _HARM_LETTERS)
    return {
        "sentiment": (
            Example(text, (), sentiment.LABELS)
            if line.sentiment == "?"
            else Example(text, (_SENTIMENTS[line.sentiment],))
        ),
        "emotion": Example(text, emotions, emotion.LABELS if line.emotions == "?" else ()),
        "abuse": marked(text, abuse.LABELS, _ABUSE_MARKS[line.abuse]),
        "harm": marked(
            text, harm.LABELS, _IMPLIED_HARM_MARKS[line.abuse] if line.harm == "?" else harm_marks
        ),
    }
