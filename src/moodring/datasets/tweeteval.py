"""TweetEval's tasks, with the built-in model's names for their labels."""

from collections.abc import Iterator

from moodring.datasets import store
from moodring.datasets.example import Example, unescape

STANCE_TARGETS = ("abortion", "atheism", "climate", "feminist", "hillary")


def label_names(task: str) -> list[str]:
    return [
        line.split("\t")[1] for line in store.lines(f"tweeteval/{task.split('/')[0]}/mapping.txt") if line
    ]


def read(task: str, split: str) -> Iterator[Example]:
    """Test texts stay exactly as published, so that scores compare with others'."""
    stem = f"tweeteval/{task}/{'val' if split == 'validation' else split}"
    names = label_names(task)
    for text, label in zip(store.lines(f"{stem}_text.txt"), store.lines(f"{stem}_labels.txt"), strict=True):
        yield Example(text if split == "test" else unescape(text), (names[int(label)],))


def stance(split: str) -> Iterator[Example]:
    for target in STANCE_TARGETS:
        yield from read(f"stance/{target}", split)


def stance_topics(split: str) -> Iterator[Example]:
    """A task that has nothing to do with mood: which of the five targets is the tweet about?"""
    for target in STANCE_TARGETS:
        yield from (Example(example.text, (target,)) for example in read(f"stance/{target}", split))
