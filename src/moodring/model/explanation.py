"""The words behind an answer, found by leaving each out in turn. This works alike for every family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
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

    def _repr_html_(self) -> str:
        """For notebooks: the words in order, shaded by their weight for the label or against it."""
        if self.label is None:
            return f"<p>No answer for {escape(self.task)}: the text is {self.status.replace('_', ' ')}.</p>"
        most = max((abs(span.weight) for span in self.spans), default=0) or 1
        words, end = [], 0
        for span in sorted(self.spans):
            colour = "18, 137, 123" if span.weight > 0 else "221, 122, 31"
            shade = f"background: rgba({colour}, {0.55 * abs(span.weight) / most:.2f}); border-radius: 3px"
            gap, end = " " * (span.start > end), span.end
            words.append(f'{gap}<span title="{span.weight:+.2f}" style="{shade}">{escape(span.text)}</span>')
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'  # or two dollar signs would be set as a formula
            f"<p>{escape(self.task)}: <b>{escape(self.label)}</b> ({self.confidence:.0%})</p>"
            f'<p dir="auto">{"".join(words)}</p>'
            "<small>Green words speak for the label, and orange ones against it.</small></div>"
        )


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
