"""The words behind an answer, found by leaving each out in turn. This works alike for every family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from moodring.model.task import NONE, Task
from moodring.text.spans import word_spans

_PASSAGE = 48  # words. Each is weighed within its passage, which keeps time linear in the text's length
_LEAST_CHANCE = 1e-7


class Span(NamedTuple):
    start: int
    end: int
    weight: float  # how far the label's log-odds fall without it; below zero, it speaks against the label
    text: str


@dataclass(frozen=True)
class Explanation:
    task: str
    status: str
    label: str | None
    confidence: float | None
    spans: list[Span]  # every word, weightiest first


def weigh_words(text: str, task: Task, label: str, score: Callable[[list[str]], np.ndarray]) -> list[Span]:
    """`score` gives the task's probabilities, `[texts, labels]`."""
    words = word_spans(text)
    passages = -(-len(words) // _PASSAGE)
    support, falls = [], []
    for number in range(passages):
        passage = words[number * len(words) // passages : (number + 1) * len(words) // passages]
        chances = _chances(task, label, score(_variants(text, passage)))
        odds = np.log(chances / (1 - chances))
        support.append(chances.item(0))
        falls.append((odds.item(0) - odds[1:]).tolist())
    # A passage that hardly has the label says little about why the whole text has it.
    most = max(support)
    weights = [fall * share / most for own, share in zip(falls, support, strict=True) for fall in own]
    spans = [
        Span(start, end, weight, text[start:end]) for (start, end), weight in zip(words, weights, strict=True)
    ]
    return sorted(spans, key=attrgetter("weight"), reverse=True)


def _chances(task: Task, label: str, scores: np.ndarray) -> np.ndarray:
    if task.multi_label and label == NONE:
        chances = 1 - scores.max(axis=1).astype(float)
    else:
        chances = scores[:, task.labels.index(label)].astype(float)
    return np.minimum(np.maximum(chances, _LEAST_CHANCE), 1 - _LEAST_CHANCE)


def _variants(text: str, passage: Sequence[Sequence[int]]) -> list[str]:
    """The passage whole, and then without each of its words."""
    first, last = passage[0][0], passage[-1][1]
    return [text[first:last]] + [f"{text[first:start]} {text[end:last]}" for start, end in passage]
