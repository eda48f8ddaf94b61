"""Whether explanations point at the words that matter, beside pointing at random."""

import numpy as np

import moodring
from benchmarks.tables import table
from moodring import datasets
from moodring.datasets import store
from moodring.model.explanation import Span

_REMOVED = 3
_FAITHFULNESS = (("sentiment", "tweeteval/sentiment"), ("emotion", "tweeteval/emotion"), ("abuse", "olid"))
_MOST_TEXTS = 2000


def faithfulness(model: moodring.Model) -> str:
    """How far the answer's probability falls when three words are removed together."""
    random, rows = np.random.default_rng(0), []
    for task, name in _FAITHFULNESS:
        falls = []
        for text, *_ in datasets.load(name, "test")[:_MOST_TEXTS]:
            why = model.explain(text, task=task)
            if why.label in (None, "none", "neutral") or len(why.spans) < 2 * _REMOVED:
                continue
            any_words = [why.spans[at] for at in random.choice(len(why.spans), _REMOVED, replace=False)]
            cut = [_without(text, spans) for spans in (why.spans[:_REMOVED], any_words)]
            scores = model.predict(cut, task, scores=True, check_language=False)[f"{task}_{why.label}"]
            falls.append(why.confidence - scores.to_numpy())
        rows.append((task, name, len(falls), *(f"{fall:.2f}" for fall in np.nanmean(falls, axis=0))))
    return table(
        ("Task", "Test set", "Texts", "Without the top three words", "Without three at random"), rows
    )


def overlap(model: moodring.Model) -> str:
    """With the spans that people marked, on the tweets that have one and that no training split has."""
    trained_on = {example.text for example in datasets.load("tweet-sentiment-extraction")}
    ours, chance = [], []
    for record in store.records("tweet-sentiment-extraction/original_train.csv"):
        text, marked = record["text"], record["selected_text"]
        if record["sentiment"] == "neutral" or text in trained_on or marked not in text:
            continue
        start, spans = text.index(marked), model.explain(text, task="sentiment").spans
        inside = np.array([span.start < start + len(marked) and span.end > start for span in spans])
        if inside.any() and not inside.all():
            ours.append((inside[0], _jaccard(inside[: inside.sum()].sum(), inside.sum())))
            shuffled = np.random.default_rng(len(ours)).permutation(inside)
            chance.append((shuffled[0], _jaccard(shuffled[: inside.sum()].sum(), inside.sum())))
    return table(
        (f"On {len(ours):,} tweets", "The top word is in the span", "Jaccard of as many top words as it has"),
        [("Explanations", *np.mean(ours, axis=0)), ("Words at random", *np.mean(chance, axis=0))],
    )


def _jaccard(shared: int, size: int) -> float:
    return shared / (2 * size - shared)


def _without(text: str, spans: list[Span]) -> str:
    for span in spans:
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return text
