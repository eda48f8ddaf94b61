"""Sets labelled with the emoji that their authors used."""

import json
import re
from collections.abc import Iterator
from functools import cache

import emoji

from moodring.datasets import store, tweeteval
from moodring.datasets.example import Example, split_by_hash

_TASK2 = "semeval2018-emoji"
_CRAWLS = ("tweets_us.json", "valdata", "testdata")  # all are parts of the training set
_MAY_HOLD_EMOJI = re.compile("[#*0-9]\ufe0f?\u20e3|[\xa9\xae\u200d\u203c-\U0010ffff]+")
_VARIANTS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_FRAGMENTS = set("♀♂⚧🦰🦱🦲🦳")  # parts of sequences, which some exports cut loose


def without_leak(text: str) -> str:
    """The clean protocol. Task 2's texts kept the variation selector of the emoji that was taken out."""
    return text.replace("\ufe0f", "").strip()


def _labelled(language: str, texts: list[str], numbers: list[str]) -> Iterator[Example]:
    names = [line.split("\t")[1] for line in store.lines(f"{_TASK2}/{language}_mapping.txt") if line]
    return (Example(text, (names[int(number)],)) for text, number in zip(texts, numbers, strict=True))


def _official(language: str, split: str) -> Iterator[Example]:
    archive, stem = f"{_TASK2}/trial_semeval2018task2.zip", f"{language}_trial"
    if split == "test":
        archive = f"{_TASK2}/test_semeval2018task2_gold.zip"
        stem = f"test_semeval2018task2_gold/{language}_test"
    return _labelled(language, store.lines(archive, f"{stem}.text"), store.lines(archive, f"{stem}.labels"))


def semeval_english(split: str) -> Iterator[Example]:
    if split != "test":
        yield from tweeteval.read("emoji", split)
    if split != "validation":
        yield from _official("us", split)
    if split == "train":
        for crawl in _CRAWLS:
            yield from _labelled(
                "us", *(store.lines(f"{_TASK2}/crawl/{crawl}.{end}") for end in ("text", "labels"))
            )


def semeval_spanish(split: str) -> Iterator[Example]:
    yield from _official("es", split)
    if split == "train":
        matrix = json.loads(store.read_text(f"{_TASK2}/crawl/bow_0.es.matrix.json"))
        for gold, row in enumerate(matrix):
            texts = [text.removesuffix("\n") for cell in row for text, _ in cell]
            yield from _labelled("es", texts, [str(gold)] * len(texts))


@cache
def _take_emoji(run: str) -> tuple[str, tuple[str, ...]]:
    """A run of characters without its emoji, and those emoji: whole, without skin tone, fully qualified."""
    run = _VARIANTS.sub("", run)
    found = [match["emoji"] for match in emoji.emoji_list(run) if match["emoji"] not in _FRAGMENTS]
    return emoji.replace_emoji(run, " "), tuple(emoji.emojize(emoji.demojize(each)) for each in found)


def _by_own_emoji(text: str) -> Example:
    found: list[str] = []

    def take(match: re.Match[str]) -> str:
        rest, taken = _take_emoji(match[0])
        found.extend(taken)
        return rest

    return Example(_MAY_HOLD_EMOJI.sub(take, text).strip(), tuple(dict.fromkeys(found)))


def queries_2023(split: str) -> Iterator[list[Example]]:
    """The tweets that each of the 43 searches found."""
    for name in store.names_under("tweets-with-emoji-2023/"):
        found = [_by_own_emoji(text) for (text,) in store.rows(name)[1:] if split_by_hash(text) == split]
        yield [example for example in found if example.labels]


def tweets_2023(split: str) -> Iterator[Example]:
    for examples in queries_2023(split):
        yield from examples


def tweets_2018(split: str) -> Iterator[Example]:
    files = store.names_under("tweets-with-emoji-2018/")
    for line in dict.fromkeys(line for name in files for line in store.lines(name)[1:]):
        text, label = line.split("\t")
        if split_by_hash(text) == split:
            yield Example(_by_own_emoji(text).text, _take_emoji(label)[1])
