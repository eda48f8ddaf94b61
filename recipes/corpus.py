"""The texts that the built-in model learns from."""

import pickle
from functools import cache
from pathlib import Path

from moodring import datasets
from moodring.atomic import replacing
from moodring.datasets import Example
from moodring.datasets.matching import match_key

DISTANT = ("sentiment140", "tweets-with-emoji-2023", "tweets-with-emoji-2018", "semeval2018-emoji")
LABELLED = (
    "semeval-sentiment",
    "tweet-sentiment-extraction",
    "review-sentences",
    "semeval2018-emotion",
    "goemotions",
    "olid",
    "davidson",
    "edos",
    "formspring",
    "waseem",  # only its words: its labels are kept out, to show how abuse carries over to another set
    "hatemoji",
    "tweeteval/hate",
)
UNLABELLED = ("cyberbullying",)
SETS = DISTANT + LABELLED + UNLABELLED
_OPENING = 30  # characters


@cache
def examples(work: Path, name: str, split: str = "train") -> list[Example]:
    """A split, kept in the work folder because cleaning it takes longer than most stages."""
    path = work / "data" / f"{name.replace('/', '-')}.{split}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_bytes(pickle.dumps(datasets.load(name, split)))
    return pickle.loads(path.read_bytes())


def whole_texts(work: Path, name: str) -> list[str]:
    """Training texts as their authors wrote them: with their emoji put back, for the sake of word vectors."""
    if datasets.describe(name).task in ("emoji", "emoji20"):
        return [f"{example.text} {' '.join(example.labels)}" for example in examples(work, name)]
    return [example.text for example in examples(work, name)]


def template(text: str) -> str:
    """The same for every text of one template of spam, since they open alike."""
    return match_key(text)[:_OPENING]


def with_sentiment(work: Path) -> list[Example]:
    """Every training example that people rated negative, neutral or positive."""
    names = ("semeval-sentiment", "tweet-sentiment-extraction", "review-sentences")
    return [example for name in names for example in examples(work, name)]
