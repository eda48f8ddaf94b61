"""Messages that people labelled by topic, and made-up ones with product codes."""

import ast
import random
import re
from collections import Counter

from moodring import datasets
from moodring.datasets import store
from moodring.datasets.example import detokenise

Pairs = list[tuple[str, str]]
MOST_ASPECTS, LEAST_SHARE = 10, 0.02


def aspects(domain: str, split: str) -> Pairs:
    """M-ABSA's review sentences that are about one thing, if it is among the ten commonest."""
    counts = Counter(label for _, label in _about_one_thing(domain, "train"))
    common = {label for label, n in counts.most_common(MOST_ASPECTS) if n >= LEAST_SHARE * counts.total()}
    return [(text, label) for text, label in _about_one_thing(domain, split) if label in common]


def intents(split: str, count: int | None = None) -> Pairs:
    """Banking77's questions, of all its intents or of some at random."""
    pairs = [(example.text, example.labels[0]) for example in datasets.describe("banking77").read(split)]
    names = sorted({label for _, label in pairs})
    chosen = set(random.Random(0).sample(names, count or len(names)))
    return [(text, label) for text, label in pairs if label in chosen]


def coded(split: str, classes: int = 500) -> Pairs:
    """Banking77's questions, each with one of so many codes put in. The code alone tells the class."""
    draw = random.Random(0)
    codes = [
        f"{''.join(draw.choices('ABCDEFGHKMNPRTXZ', k=2))}-{n}" for n in draw.sample(range(10**4), classes)
    ]
    pairs = []
    for row, (text, _) in enumerate(draw.sample(questions := intents(split), len(questions))):
        words = text.split()
        words.insert(draw.randint(0, len(words)), codes[row % classes])
        pairs.append((" ".join(words), str(row % classes)))
    return pairs


def _about_one_thing(domain: str, split: str) -> Pairs:
    pairs = []
    for line in store.lines(f"m-absa/{domain}/en/{'dev' if split == 'validation' else split}.txt"):
        text, _, marks = line.partition("####")
        things = {re.split("[# ]", mark[1])[0].lower() for mark in ast.literal_eval(marks.strip())}
        if len(things) == 1:
            pairs.append((detokenise(text), things.pop()))
    return pairs
