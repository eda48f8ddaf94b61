"""The library's speed, as ratios to fastText and VADER in the same run."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import emoji
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import wordfreq
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import moodring
from benchmarks.peers import fasttext_sentiment, tokenised
from benchmarks.tables import table
from benchmarks.timing import best_seconds
from moodring import datasets

SETS = ("tweeteval/sentiment", "tweeteval/emoji", "sentiment140", "goemotions")
LANGUAGES = {
    "Russian": "ru",
    "Greek": "el",
    "Arabic": "ar",
    "Hindi": "hi",
    "Chinese": "zh",
    "Japanese": "ja",
    "Korean": "ko",
    "Spanish": "es",
}
_UNSPACED = ("zh", "ja")
_ROUNDS, _SINGLES, _WORDS = 9, 2000, 15
_IN_10_KB = 110  # tweets


def texts_of(name: str) -> list[str]:
    return [example.text for example in datasets.load(name, "test")]


def unseen(work: Callable[[Any], object], texts: Sequence[str], column: Any = list) -> Callable[[], object]:
    """Give each round new strings, because Python keeps a string's UTF-8 once it has been asked for."""
    copies = [column([text.encode().decode() for text in texts]) for _ in range(_ROUNDS)]
    return partial(lambda rounds: work(next(rounds)), iter(copies))


def beside_fasttext(peer: Any, texts: list[str], column: Any = list, **options: Any) -> tuple[float, float]:
    """fastText's seconds a message, and moodring's. Each finds the caches as the other left them."""
    ours = unseen(partial(moodring.load().predict, **{"threads": 1, **options}), texts, column)
    seconds = best_seconds({"theirs": partial(peer.predict, tokenised(texts)), "ours": ours}, _ROUNDS)
    return seconds["theirs"] / len(texts), seconds["ours"] / len(texts)


def times(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.1f}×"


def lists() -> str:
    peer, rows = fasttext_sentiment(), []
    for name in SETS:
        texts = texts_of(name)
        one, two = (beside_fasttext(peer, texts, threads=threads) for threads in (1, 2))
        rows.append([f"`{name}`", len(texts), *(f"{s * 1e6:.2f}" for s in one), times(*one), times(*two)])
    return table(("Test set", "Messages", "fastText, µs", "moodring, µs", "One thread", "Two threads"), rows)


def inputs() -> str:
    peer, texts = fasttext_sentiment(), texts_of(SETS[0])
    calls: dict[str, dict[str, Any]] = {
        "An Arrow array": {"column": pa.array},
        "A pandas series": {"column": pd.Series},
        "A Polars series": {"column": pl.Series},
        "A NumPy array of objects": {"column": partial(np.array, dtype=object)},
        "A generator": {"column": iter},
        "A list, with `scores=True`": {"scores": True},
        "A list, sentiment alone": {"tasks": "sentiment"},
    }
    rows = [(name, *beside_fasttext(peer, texts, **options)) for name, options in calls.items()]
    predict = partial(moodring.load().predict, threads=1)
    for size in (1000, 100, 10):
        runs = {
            "theirs": partial(_in_calls, peer.predict, size, tokenised(texts)),
            "ours": unseen(partial(_in_calls, predict, size), texts),
        }
        rows.append((f"Lists of {size:,}", *(s / len(texts) for s in best_seconds(runs, _ROUNDS).values())))
    cells = [(name, f"{ours * 1e6:.2f}", times(theirs, ours)) for name, theirs, ours in rows]
    return table(("`predict` on one thread", "µs a message", "× fastText"), cells)


def _in_calls(predict: Callable[[list[str]], object], size: int, texts: list[str]) -> None:
    for start in range(0, len(texts), size):
        predict(texts[start : start + size])


def single_calls() -> str:
    model, rows = moodring.load(), []
    calls = {
        "vader": SentimentIntensityAnalyzer().polarity_scores,
        "one": lambda text: model.predict_one(text)["sentiment"].label,
        "explain": model.explain,
    }
    samples = {f"`{name}`": random.Random(0).sample(texts_of(name), _SINGLES) for name in SETS}
    tweets = samples[f"`{SETS[0]}`"]
    samples |= {"Three tweets joined": _joined(tweets, 3), "Texts of 10 kB": _joined(tweets, _IN_10_KB)}
    for name, texts in samples.items():
        runs = {key: partial(_for_each, call, texts) for key, call in calls.items()}
        vader, one, explain = (seconds / len(texts) * 1e6 for seconds in best_seconds(runs).values())
        figures = (f"{vader:.1f}", f"{one:.1f}", times(vader, one), f"{explain:.0f}", times(explain, one))
        rows.append((name, *figures))
    head = ("Texts", "VADER, µs", "`predict_one`, µs", "× VADER", "`explain`, µs", "× `predict_one`'s time")
    return table(head, rows)


def _for_each(call: Callable[[str], object], texts: list[str]) -> None:
    for text in texts:
        call(text)


def _joined(texts: list[str], count: int) -> list[str]:
    return [" ".join(texts[start : start + count]) for start in range(0, len(texts), count)]


def shapes() -> str:
    tweets, chance, pictures = texts_of(SETS[0]), random.Random(0), sorted(emoji.EMOJI_DATA)

    def written_in(code: str) -> list[str]:
        common = wordfreq.get_frequency_dict(code)
        words = iter(chance.choices(list(common), list(common.values()), k=_WORDS * len(tweets)))
        return [
            " ".join(row).replace(" ", " " * (code not in _UNSPACED))
            for row in zip(*[words] * _WORDS, strict=True)
        ]

    samples = {
        "Tweets": tweets,
        "Texts of 10 kB": _joined(tweets, _IN_10_KB),
        "One text of 1 MB": _joined(tweets, len(tweets)),
        "Only emoji": ["".join(chance.choices(pictures, k=_WORDS)) for _ in tweets],
        "An emoji after each word": [
            " ".join(word + chance.choice(pictures) for word in text.split()) for text in tweets
        ],
    } | {name: written_in(code) for name, code in LANGUAGES.items()}
    sizes, columns = {name: len("".join(texts).encode()) for name, texts in samples.items()}, []
    for check in (True, False):
        predict = partial(moodring.load().predict, check_language=check, threads=1)
        seconds = best_seconds({name: unseen(predict, texts) for name, texts in samples.items()}, _ROUNDS)
        usual = seconds["Tweets"] / sizes["Tweets"]
        columns.append([f"{seconds[name] / sizes[name] / usual:.2f}" for name in samples])
    head = ("Input", "Time per byte, to tweets'", "The same, with `check_language=False`")
    return table(head, list(zip(samples, *columns, strict=True))[1:])
