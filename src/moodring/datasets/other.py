"""Sets with labels of their own, and text without labels."""

from collections.abc import Iterator

from moodring.datasets import abuse, store
from moodring.datasets.example import Example, split_by_hash


def isarcasm(split: str) -> Iterator[Example]:
    name, column = ("train.En", "tweet") if split == "train" else ("task_A_En_test", "text")
    for record in store.records(f"isarcasm/{name}.csv"):
        yield Example(record[column], ("sarcastic" if record["sarcastic"] == "1" else "plain",))
        if record.get("rephrase"):
            yield Example(record["rephrase"], ("plain",))


def banking77(split: str) -> Iterator[Example]:
    return (Example(text, (intent,)) for text, intent in store.rows(f"banking77/{split}.csv")[1:])


def dialect_pairs(_: str) -> Iterator[Example]:
    """Tweets in African-American English, then the same in Standard American English."""
    for dialect in ("aave", "sae"):
        yield from (Example(line, (dialect,)) for line in store.lines(f"dialect-pairs/{dialect}_samples.txt"))


def youtube(split: str) -> Iterator[Example]:
    """Its labels are of unknown origin, and are left out."""
    for text, _ in store.rows("youtube/YoutubeCommentsDataSet.csv")[1:]:
        if text and split_by_hash(text) == split:
            yield Example(text, (), abuse.LABELS)


def tatoeba(_: str) -> Iterator[Example]:
    for name in store.names_under("tatoeba/"):
        if name.endswith(".eng"):
            yield from (Example(line, (), abuse.LABELS) for line in store.lines(name))
