"""Sets labelled with any number of the eleven emotions."""

from collections.abc import Iterator

from moodring.datasets import store
from moodring.datasets.example import Example, unescape

LABELS = (
    "anger",
    "anticipation",
    "disgust",
    "fear",
    "joy",
    "love",
    "optimism",
    "pessimism",
    "sadness",
    "surprise",
    "trust",
)
_FROM_GOEMOTIONS = {
    "anger": {"anger", "annoyance"},
    "disgust": {"disgust"},
    "fear": {"fear", "nervousness"},
    "joy": {"joy", "amusement", "excitement"},
    "love": {"love", "caring"},
    "optimism": {"optimism"},
    "sadness": {"sadness", "grief", "disappointment"},
    "surprise": {"surprise"},
}
_NOT_IN_GOEMOTIONS = tuple(label for label in LABELS if label not in _FROM_GOEMOTIONS)


def semeval(split: str) -> Iterator[Example]:
    part = {"train": "train", "validation": "dev", "test": "test-gold"}[split]
    for line in store.lines(f"semeval2018-emotion/E-c-En-{part}.txt")[1:]:
        _, text, *marks = line.split("\t")
        labels = tuple(label for label, mark in zip(LABELS, marks, strict=True) if mark == "1")
        yield Example(text if split == "test" else unescape(text), labels)


def goemotions(split: str) -> Iterator[Example]:
    names = store.lines("goemotions/labels.txt")
    for text, numbers, _ in store.rows(f"goemotions/{'dev' if split == 'validation' else split}.tsv", "\t"):
        theirs = {names[int(number)] for number in numbers.split(",")}
        ours = tuple(label for label, sources in _FROM_GOEMOTIONS.items() if theirs & sources)
        yield Example(text, ours, () if theirs == {"neutral"} else _NOT_IN_GOEMOTIONS)
