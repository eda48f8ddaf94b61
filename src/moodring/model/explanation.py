"""The words behind an answer, found by leaving each out in turn. This works alike for every family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from moodring.model.task import NONE, Task
from moodring.text.tokeniser import Word, words_of

_PASSAGE = 48  # words. Each is weighed within its passage, which keeps time linear in the text's length


class Span(NamedTuple):
    start: int
    end: int
    weight: (
        float  # how far the label's log-odds fall without these characters; below zero, they speak against
    )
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
    words = words_of(text)
    passages = -(-len(words) // _PASSAGE)
    support, falls = [], []
    for number in range(passages):
        passage = words[number * len(words) // passages : (number + 1) * len(words) // passages]
        scores = score(_variants(text, passage)).astype(float)
        absent = task.multi_label and label == NONE
        chances = (1 - scores.max(axis=1) if absent else scores[:, task.labels.index(label)]).clip(
            1e-7, 1 - 1e-7
        )
        odds = np.log(chances / (1 - chances))
        support.append(chances[0])
        falls.append(odds[0] - odds[1:])
    # A passage that hardly has the label says little about why the whole text has it.
    weights = np.concatenate(
        [fall * share / max(support) for fall, share in zip(falls, support, strict=True)]
    )
    spans = [
        Span(word.start, word.end, weight, text[word.start : word.end])
        for word, weight in zip(words, weights.tolist(), strict=True)
    ]
    return sorted(spans, key=lambda span: -span.weight)


def _variants(text: str, passage: Sequence[Word]) -> list[str]:
    """The passage whole, and then without each of its words."""
    start, end = passage[0].start, passage[-1].end
    return [text[start:end], *(f"{text[start : word.start]} {text[word.end : end]}" for word in passage)]
