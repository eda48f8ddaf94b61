"""What the language check declines. `--split validation` is for choosing its settings.

The dialogues come from the `chatterbot-corpus` package (Gunther Cox, BSD), which the check never learns from.
Some of its lines, and most of the Swedish ones, are in fact English.
"""

import argparse
import zlib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np
import yaml

import moodring
from moodring import datasets
from recipes import corpus
from recipes.language_data import SPANISH, is_held_out

ENGLISH = (
    "tweeteval/sentiment",
    "tweeteval/emotion",
    "tweeteval/offensive",
    "tweeteval/hate",
    "tweeteval/emoji",
    "sentiment140",
    "tweets-with-emoji-2023",
    "davidson",
    "formspring",
    "goemotions",
    "hatemoji",
)
_WORDS = 5


def declined(model: moodring.Model, texts: list[str]) -> np.ndarray:
    return np.array(model.predict(texts, "sentiment")["status"].to_pylist()) == "unsupported_language"


def spanish(split: str, work: Path) -> list[str]:
    if split == "test":
        return [example.text for example in datasets.load(SPANISH, "test")]
    return [example.text for example in corpus.examples(work, SPANISH) if is_held_out(example.text)]


def dialogues(split: str) -> Iterator[tuple[str, list[str]]]:
    """Each language's distinct lines, half of them for each split."""
    for folder in sorted((files("chatterbot_corpus") / "data").iterdir(), key=lambda folder: folder.name):
        talks = [yaml.load(file.read_bytes(), yaml.CBaseLoader)["conversations"] for file in folder.iterdir()]
        lines = {line for own in talks for talk in own if isinstance(talk, list) for line in talk}
        yield (
            folder.name,
            sorted(line for line in lines if zlib.crc32(line.encode()) % 2 == (split == "test")),
        )


def row(model: moodring.Model, name: str, texts: list[str]) -> None:
    flags, long = declined(model, texts), np.array([len(text.split()) >= _WORDS for text in texts])
    of_long = f"{100 * flags[long].mean():.2f}" if long.any() else ""
    print(f"| {name} | {len(texts):,} | {100 * flags.mean():.2f} | {long.sum():,} | {of_long} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model file with the check")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument("--work", type=Path, default=Path("build/recipe"), help="the recipe's folder")
    arguments = parser.parse_args()
    measured = moodring.load(arguments.model)
    sets = {name: [example.text for example in datasets.load(name, arguments.split)] for name in ENGLISH}
    sets[SPANISH] = spanish(arguments.split, arguments.work)
    print(f"| Set | Texts | % declined | Of {_WORDS} words or more | % declined |\n|---|---|---|---|---|")
    for title, own in [*sets.items(), *dialogues(arguments.split)]:
        row(measured, title, own)
