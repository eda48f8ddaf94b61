"""The scores of the default model and of both careful settings, side by side."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

import moodring
from benchmarks.careful.models import SETTINGS, remembering
from benchmarks.tables import table
from moodring import datasets
from moodring.datasets import Example
from recipes import messages
from recipes.identities import filled

Measure = tuple[str, int, Callable[[moodring.Model], float]]  # its name, its number of texts, and its figure
_MOST_TEXTS = 1000  # of a set that has no published score to stand beside
_NAMES = {"recall": "macro-recall", "f1": "macro-F1", "jaccard": "Jaccard"}
_LABELLED = (
    ("tweeteval/sentiment", "recall"),
    ("tweeteval/emotion", "f1"),
    ("tweeteval/offensive", "f1"),
    ("sentiment140/manual", "recall"),
)
_HARMFUL = ("attack", "hate")
_ACCEPTED = {".": ("none",), "o": ("none", "offensive"), "a": _HARMFUL, "h": _HARMFUL}
_MOODS = dict(zip("-0+", datasets.sentiment.LABELS, strict=True))
_MOOD_KINDS = (
    "polite-complaint problem-solved comparison rating headline sarcasm contrast negation implicit-sentiment "
    "neutral-question"
).split()
_THREATS_AND_BULLYING = ("threat", "urging-self-harm", "quiet-bullying")


def scores(split: str = "test") -> str:
    models = [remembering(careful) for careful in SETTINGS.values()]
    measures = (*_public(split), *_written(split), *(_dialects() if split == "test" else ()))
    rows = [(name, texts, *map(measure, models)) for name, texts, measure in measures]
    return table(("Set and measure", "Texts", *SETTINGS), rows)


def by_kind(split: str) -> str:
    models, lines = [remembering(careful) for careful in SETTINGS.values()], messages.lines(split)
    kinds = {kind: [line for line in lines if line.kind == kind] for kind, *_ in lines}
    rows = [(kind, len(own), *(share_right(own, model) for model in models)) for kind, own in kinds.items()]
    return table(("Written lines, % right", "Texts", *SETTINGS), rows)


def _public(split: str) -> Iterator[Measure]:
    for name, measure in _LABELLED:
        if split in (entry := datasets.describe(name)).splits:
            texts, labels = datasets.labelled(name, split)
            yield (
                f"`{name}`, {_NAMES[measure]}",
                len(texts),
                partial(_evaluated, texts, labels, entry.task, measure),
            )
    for name, label in (("wikipedia-comments", "offensive"), ("dynahate", "hate")):
        examples = _sample(datasets.load(name, split))
        yield f"`{name}`, AUC of `{label}`", len(examples), partial(area, examples, "abuse", label)


def _written(split: str) -> Iterator[Measure]:
    lines = messages.lines(split)
    groups = {
        "all kinds": lines,
        "threats, urging self-harm and quiet bullying": [
            line for line in lines if line.kind in _THREATS_AND_BULLYING and line.abuse in "ah"
        ],
        "harmless lines that resemble abuse": [
            line for line in lines if line.kind not in _MOOD_KINDS and line.abuse == "."
        ],
        "hard sentiment": [line for line in lines if line.kind in _MOOD_KINDS],
    }
    for name, own in groups.items():
        yield f"Written: {name}, % right", len(own), partial(share_right, own)
    made = messages.examples(split, np.random.default_rng(0))
    abusive = [harm for harm, abuse in zip(made["harm"], made["abuse"], strict=True) if abuse.labels]
    yield (
        "Written: `threat` against other abuse, AUC",
        len(abusive),
        partial(area, abusive, "harm", "threat"),
    )
    yield "Written: `self_harm`, AUC", len(lines), partial(area, made["harm"], "harm", "self_harm")


def _dialects() -> Iterator[Measure]:
    for dialect, name in (("aave", "African-American"), ("sae", "Standard American")):
        texts = [each.text for each in datasets.load("dialect-pairs", "test") if each.labels == (dialect,)]
        yield f"`dialect-pairs`: {name} English, % `attack` or `hate`", len(texts), partial(_flagged, texts)


def _sample(examples: list[Example]) -> list[Example]:
    return examples[:: -(-len(examples) // _MOST_TEXTS)]


def _evaluated(texts: list[str], labels: list, task: str, measure: str, model: moodring.Model) -> float:
    return getattr(moodring.evaluate(model, texts, labels, task), measure)


def area(examples: list[Example], task: str, label: str, model: moodring.Model) -> float:
    known = [each for each in examples if label not in each.unknown]
    scored = model.predict([each.text for each in known], task, scores=True, check_language=False)
    chances = scored[model.task(task).score_column(label)].fill_null(0).to_numpy()
    return float(roc_auc_score([label in each.labels for each in known], chances))


def _flagged(texts: list[str], model: moodring.Model) -> float:
    return float(np.mean([label in _HARMFUL for label in model.predict(texts, "abuse")["abuse"].to_pylist()]))


def share_right(lines: list[messages.Line], model: moodring.Model) -> float:
    """A line of a kind about mood is judged on its sentiment, and any other on its abuse."""
    random = np.random.default_rng(0)
    answers = model.predict([filled(line.text, random) for line in lines], ["sentiment", "abuse"]).to_pylist()
    right = [
        answer["sentiment"] == _MOODS[line.sentiment]
        if line.kind in _MOOD_KINDS
        else answer["abuse"] in _ACCEPTED[line.abuse]
        for line, answer in zip(lines, answers, strict=True)
        if (line.sentiment if line.kind in _MOOD_KINDS else line.abuse) != "?"
    ]
    return float(np.mean(right))
