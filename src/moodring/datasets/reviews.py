"""Reviews of films, restaurants and products, labelled negative, neutral or positive."""

import json
import re
from collections.abc import Iterator

from moodring.datasets import store
from moodring.datasets.example import Example, detokenise, split_by_hash
from moodring.datasets.sentiment import LABELS

_OF_STARS = {"1": "negative", "2": "negative", "3": "neutral", "4": "positive", "5": "positive"}
_TREE_PART = re.compile(r"\((\d) |(\))|([^() ]+)")
_TREEBANK_SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"', "`": "'"}
_POLARITY = re.compile(r"""['"](pos|neg|neu)\w*['"]\s*[\])]""", re.IGNORECASE)


def _part(split: str) -> str:
    return "dev" if split == "validation" else split


def _phrases(tree: str) -> Iterator[Example]:
    """Every phrase of a tree, the whole sentence last."""
    words: list[str] = []
    opened: list[tuple[int, int]] = []  # each open phrase's rating from 0 to 4, and its first word
    for rating, closing, word in _TREE_PART.findall(tree):
        if rating:
            opened.append((int(rating), len(words)))
        elif closing:
            own, start = opened.pop()
            yield Example(detokenise(" ".join(words[start:])), (_OF_STARS[str(own + 1)],))
        else:
            words.append(_TREEBANK_SPELLINGS.get(word, word.replace("\\", "")))


def sst(split: str) -> Iterator[Example]:
    return (list(_phrases(tree))[-1] for tree in store.lines(f"sst/{_part(split)}.txt"))


def sst_phrases(_: str) -> Iterator[Example]:
    return (phrase for tree in store.lines("sst/train.txt") for phrase in _phrases(tree))


def cebab(split: str) -> Iterator[Example]:
    """Three stars, which count as neutral, mostly mean a mixed review."""
    member = f"CEBaB-v1.1/{'train_inclusive' if split == 'train' else _part(split)}.json"
    for record in json.loads(store.read_text("cebab/CEBaB-v1.1.zip", member)):
        if record["review_majority"] in _OF_STARS:
            yield Example(record["description"], (_OF_STARS[record["review_majority"]],))


def clothing(split: str) -> Iterator[Example]:
    name = "Womens Clothing E-Commerce Reviews.csv"
    for record in store.records(f"clothing/{name.replace(' ', '-')}.zip", member=name):
        if record["Review Text"] and split_by_hash(record["Review Text"]) == split:
            yield Example(record["Review Text"], (_OF_STARS[record["Rating"]],))


def m_absa(split: str) -> Iterator[Example]:
    """A sentence whose aspects all have one polarity has that sentiment. Any other has no label."""
    for name in store.names_under("m-absa/"):
        if name.endswith(f"/en/{_part(split)}.txt"):
            for text, _, aspects in (line.partition("####") for line in store.lines(name)):
                found = {polarity.lower() for polarity in _POLARITY.findall(aspects)}
                labels = tuple(label for label in LABELS if {label[:3]} == found)
                yield Example(detokenise(text), labels, () if labels else LABELS)
