"""Sets labelled negative, neutral or positive."""

import json
from collections.abc import Iterator

from moodring.datasets import store, tweeteval
from moodring.datasets.example import Example, split_by_hash, unescape

LABELS = ("negative", "neutral", "positive")
_SENTIMENT140 = {"0": ("negative",), "2": ("neutral",), "4": ("positive",)}
_NEUTRAL_BAND = 0.5  # on a scale from -4 to 4
_HEADLINES = 9543  # the later rows of the training file are articles


def semeval(split: str) -> Iterator[Example]:
    """SemEval 2013 to 2016, which is also what TweetEval trains on."""
    if split != "train":
        yield from tweeteval.read("sentiment", split)
        return
    for name in store.names_under("semeval-sentiment/"):
        for line in store.lines(name):
            _, label, text, *_ = line.split("\t")  # not as CSV: the quotes are unbalanced
            if text.startswith('"') and text.endswith('"'):
                text = text[1:-1].replace('""', '"')
            yield Example(unescape(text.replace('\\""', '"')), (label,))


def sentiment140(split: str) -> Iterator[Example]:
    for name in store.names_under("sentiment140/train/"):
        for label, text in store.rows(name):
            if split_by_hash(text) == split:
                yield Example(text, _SENTIMENT140[label])


def sentiment140_manual(_: str) -> Iterator[Example]:
    for row in store.rows("sentiment140/testdata.manual.2009.06.14.csv"):
        yield Example(row[5], _SENTIMENT140[row[0]])


def extraction(split: str) -> Iterator[Example]:
    name = "original_train" if split == "train" else "test"
    for record in store.records(f"tweet-sentiment-extraction/{name}.csv"):
        yield Example(record["text"], (record["sentiment"],))


def reviews(split: str) -> Iterator[Example]:
    judged = ["round01-yelp-test"] if split == "train" else ["round01-yelp-dev", "round02-dynabench-dev"]
    rated = ["movieReview", "nytEditorial"] if split == "train" else ["amazonReview"]
    for name in judged:
        for record in map(json.loads, store.lines(f"review-sentences/dynasent-v1.1-{name}.jsonl")):
            yield Example(record["sentence"], (record["gold_label"],))
    for name in rated:
        for line in store.lines(f"review-sentences/{name}Snippets_GroundTruth.txt"):
            _, rating, text = line.split("\t", 2)
            yield Example(
                text, (LABELS[1 + (float(rating) > _NEUTRAL_BAND) - (float(rating) < -_NEUTRAL_BAND)],)
            )


def finance(split: str) -> Iterator[Example]:
    """Bearish is negative, and bullish positive."""
    for text, label in store.rows(f"finance-tweets/sent_{split[:5]}.csv")[1:][:_HEADLINES]:
        yield Example(text, (("negative", "positive", "neutral")[int(label)],))
