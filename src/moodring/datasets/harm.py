"""Sets that say what kind of harm a message does."""

from collections import defaultdict
from collections.abc import Iterator

from moodring.datasets import store
from moodring.datasets.example import Example, marked, split_by_hash

LABELS = ("profanity", "insult", "threat", "sexual", "severe", "self_harm")
_PREFIX = 4  # letters of a span's type, some of which are cut short


def toxic_spans(split: str) -> Iterator[Example]:
    """A kind holds if two raters marked it. They skip much, so only an unmarked threat counts as absent."""
    comment_of = {row[0]: row[1] for row in store.rows("toxic-spans/annotations.csv")[1:]}
    raters: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for annotation, kind, *_ in store.rows("toxic-spans/spans.csv")[1:]:
        raters[comment_of.get(annotation, ""), kind[:_PREFIX]].add(annotation)
    for comment, text in store.rows("toxic-spans/comments.csv")[1:]:
        if split_by_hash(text) == split:
            swearing, insult, threat = (
                min(len(raters[comment, kind]), 2) for kind in ("Prof", "Insu", "Thre")
            )
            yield marked(text, LABELS, "--y"[swearing] + "--y"[insult] + "n-y"[threat] + "--n")
