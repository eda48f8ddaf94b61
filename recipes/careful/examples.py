"""What the adapter learns from: each set's own labels, and what they imply for the other tasks."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from moodring import datasets
from moodring.datasets import Example, abuse, emotion, harm, sentiment
from moodring.datasets.example import marked
from moodring.model.task import Task
from moodring.training.goals import Goal
from recipes import corpus, messages
from recipes.careful import settings

TASKS = {
    task.name: task
    for task in (
        Task("sentiment", sentiment.LABELS),
        Task("emotion", emotion.LABELS, "multi"),
        Task("abuse", abuse.LABELS, "graded"),
        Task("harm", harm.LABELS, "multi", default=False),
    )
}
OUTPUTS = [(task.name, label) for task in TASKS.values() for label in task.labels]

_FOUR_EMOTIONS = Task("emotion", ("anger", "joy", "optimism", "sadness"))  # exactly one holds
_NEVER_ABUSIVE = {"finance-tweets", "cebab", "m-absa/en"}
# These set the model's own standard. Any other set gives its labels more or less readily, and gets a bias.
_STANDARD = {"semeval-sentiment", "semeval2018-emotion", "olid", "written"}
_RARELY_ABUSIVE = {"wikipedia-comments", "formspring", "conda"}  # drawn so that two texts in five are
_MOST_WORDS = 45  # a longer text would be cut, perhaps before its insult


def columns(task: Task) -> list[int]:
    return [OUTPUTS.index((task.name, label)) for label in task.labels]


def targets(examples: Sequence[Example], task: Task) -> np.ndarray:
    """`[examples, labels]` of 1, 0, or NaN for not known."""
    rows = [
        [np.nan if label in each.unknown else label in each.labels for label in task.labels]
        for each in examples
    ]
    return np.array(rows, np.float32)


def lesson(work: Path, name: str, start: int = 0, count: int | None = None) -> tuple[list[str], list[Goal]]:
    """`count` texts of a set, from `start` in an order that is the same in every round. By default, all."""
    random = np.random.default_rng(settings.SEED)
    labelled = labelled_examples(work, name, "train", random)
    order = random.permutation(len(next(iter(labelled.values()))))
    rows = order if count is None else np.resize(order, start + count)[start:]
    goals = []
    for number, (task, examples) in enumerate(labelled.items()):
        chosen = [examples[row] for row in rows]
        weight = settings.TASK_WEIGHTS[task.name] if task.multi_label else 1.0
        own_bias = number == 0 and name.partition("/")[0] not in _STANDARD
        goals.append(Goal(targets(chosen, task), columns(task), task.multi_label, weight, own_bias))
    return [example.text for example in chosen], goals


def labelled_examples(
    work: Path, name: str, split: str, random: np.random.Generator
) -> dict[Task, list[Example]]:
    """The same texts for each task that a set speaks to, its own task first."""
    return (_written if name.startswith("written") else _public)(work, name, split, random)


def _written(work: Path, name: str, split: str, random: np.random.Generator) -> dict[Task, list[Example]]:
    made = messages.examples(split, random, kind=name.partition("/")[2] or "*")
    texts = [example.text for example in made["abuse"]]
    kept = np.flatnonzero(corpus.trainable(work, texts)) if split == "train" else range(len(texts))
    return {TASKS[task]: [own[row] for row in kept] for task, own in made.items()}


def _public(work: Path, name: str, split: str, random: np.random.Generator) -> dict[Task, list[Example]]:
    task = _FOUR_EMOTIONS if name == "tweeteval/emotion" else TASKS[datasets.describe(name).task]
    examples = [each for each in corpus.examples(work, name, split) if _is_useful(name, task, each)]
    if name in _RARELY_ABUSIVE and split == "train":
        share = np.mean([bool(each.labels) for each in examples])
        examples = [each for each in examples if each.labels or random.random() < 1.5 * share / (1 - share)]
    labelled = {task: examples}
    if name in _NEVER_ABUSIVE:
        labelled[TASKS["abuse"]] = labelled[TASKS["harm"]] = [Example(each.text, ()) for each in examples]
    elif task.name == "abuse":
        labelled[TASKS["harm"]] = [_implied_harm(each) for each in examples]
    if task.name == "sentiment":
        labelled[TASKS["emotion"]] = [_implied_emotions(each) for each in examples]
    return labelled


def _is_useful(name: str, task: Task, example: Example) -> bool:
    if name == "cebab" and example.labels == ("neutral",):  # those reviews are mixed
        return False
    if name == "goemotions" and not example.labels and example.unknown:  # its emotions are not among ours
        return False
    is_labelled = example.labels or len(example.unknown) < len(task.labels)
    return bool(is_labelled) and (name in _STANDARD or len(example.text.split()) <= _MOST_WORDS)


def _implied_harm(example: Example) -> Example:
    """An inoffensive text does none. An attack in these sets is nearly always an insult."""
    if "offensive" not in example.labels + example.unknown:
        return marked(example.text, harm.LABELS, "nnnnn-")
    return marked(example.text, harm.LABELS, "-y---n" if "attack" in example.labels else "-----n")


def _implied_emotions(example: Example) -> Example:
    """Nearly every tweet of the emotion set has some emotion, so it cannot teach what a mood rules out."""
    ruled_out = {"negative": "----nnn---n", "neutral": "n-nn-n-nn--", "positive": "n-nn---nn--"}
    return marked(example.text, emotion.LABELS, ruled_out[example.labels[0]])
