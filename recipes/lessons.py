"""The data sets as lessons for the network."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from moodring import datasets
from moodring.datasets import Example, tweeteval
from moodring.families.fast.loop import Lesson
from moodring.model.task import Task
from moodring.text.tokeniser import Tokens
from moodring.training.goals import Goal
from moodring.training.tokens import encode
from recipes import corpus, derived, messages, not_abuse
from recipes.tasks import built_in_tasks, output_numbers
from recipes.words import read_vocabulary

_DERIVED = {
    "sentiment-of-emotions": ("sentiment", derived.sentiment_of_emotions),
    "sentiment-of-identities": ("sentiment", derived.sentiment_of_identities),
    "reviews": ("sentiment", lambda work, _: corpus.examples(work, "review-sentences")),  # no bias of its own
    "negations": ("sentiment", derived.negations),
    "reddit-emotions": ("emotion", derived.reddit_emotions),
    "emotions-of-sentiment": ("emotion", derived.emotions_of_sentiment),
    "harmless": ("abuse", not_abuse.harmless),
    "harmless-identities": ("abuse", not_abuse.harmless_identities),
    "chatter": ("abuse", not_abuse.chatter),
    "swearing": ("abuse", not_abuse.swearing),
    "profanity": ("abuse", not_abuse.profanity),
    "mentions": ("abuse", not_abuse.mentions),
    "insults": ("abuse", not_abuse.insults),
    "buried": ("abuse", not_abuse.buried),
}
# These give their labels more or less readily than the model should, so each has a bias of its own.
_OWN_BIAS = {
    *("tweet-sentiment-extraction", "review-sentences", "sentiment-of-emotions", "sentiment-of-identities"),
    *("tweeteval/emotion", "reddit-emotions"),
    *("davidson", "formspring", "hatemoji", "tweeteval/hate"),
}
_IDENTITY_COPIES = 8
_WRITTEN_WEIGHTS = {"sentiment": 1.0, "emotion": 0.3, "abuse": 0.6}


def targets_of(examples: Sequence[Example], task: Task) -> np.ndarray:
    """`[examples, labels]`. Where one label holds, an example with several shares its weight among them."""
    numbers = {label: number for number, label in enumerate(task.labels)}
    targets = np.zeros((len(examples), len(numbers)), np.float16)
    for row, example in enumerate(examples):
        for label in example.labels:
            targets[row, numbers[label]] = 1 if task.multi_label else 1 / len(example.labels)
        for label in example.unknown:
            targets[row, numbers[label]] = np.nan
    return targets


class Lessons:
    """Makes each lesson once, however many networks learn from it."""

    def __init__(self, work: Path, seed: int) -> None:
        self.work, self.seed = work, seed
        self.vocabulary = read_vocabulary(work)
        self.tasks = built_in_tasks(work)
        self.outputs = output_numbers(self.tasks)
        self._made: dict[str, tuple[Tokens, list[Goal]]] = {}

    def mix(self, rows: Mapping[str, int]) -> list[Lesson]:
        for name in rows.keys() - self._made.keys():
            texts, goals = self.material(name)
            self._made[name] = encode(self.vocabulary, texts), goals
        return [Lesson(*self._made[name], count) for name, count in rows.items()]

    def material(self, name: str) -> tuple[list[str], list[Goal]]:
        if name.startswith("written"):
            return self._written(name.partition("/")[2])
        task, outputs, examples = self._examples(name)
        goal = Goal(targets_of(examples, task), outputs, task.multi_label, own_bias=name in _OWN_BIAS)
        return [example.text for example in examples], [goal]

    def _written(self, kind: str) -> tuple[list[str], list[Goal]]:
        """Every kind together, or one kind with many identities for each of its lines."""
        random, goals = np.random.default_rng(self.seed), []
        made = messages.examples("train", random, _IDENTITY_COPIES if kind else 1, kind or "*")
        for name, weight in _WRITTEN_WEIGHTS.items():
            task = self.tasks[name]
            goals.append(Goal(targets_of(made[name], task), self.outputs[name], task.multi_label, weight))
        return [example.text for example in made["abuse"]], goals

    def _examples(self, name: str) -> tuple[Task, list[int], list[Example]]:
        if name == "sentiment140":
            task = Task("emoticon", ("negative", "positive"))
            return task, self.outputs[task.name], corpus.examples(self.work, name)
        if name == "tweeteval/emotion":  # one of four, where the task has any of eleven
            four, eleven = tweeteval.label_names("emotion"), self.tasks["emotion"].labels
            outputs = [self.outputs["emotion"][eleven.index(label)] for label in four]
            return Task("emotion", tuple(four)), outputs, corpus.examples(self.work, name)
        if name == "emoji":
            task_name, examples = name, derived.emoji(self.work, self.tasks[name].labels, "train")
        elif name in _DERIVED:
            task_name, make = _DERIVED[name]
            examples = make(self.work, np.random.default_rng(self.seed))
        else:
            task_name, examples = datasets.describe(name).task, corpus.examples(self.work, name)
        return self.tasks[task_name], self.outputs[task_name], examples
