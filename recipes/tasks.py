"""The built-in model's tasks, and the stage that chooses its emoji."""

from collections import Counter
from pathlib import Path

import numpy as np

from moodring.datasets import abuse, emotion, sentiment, tweeteval
from moodring.datasets.emoji import queries_2023
from moodring.model.task import Task
from recipes.settings import Settings

# The 2023 tweets were collected around Easter, and four of the searches were for these.
SEASONAL = frozenset("🐰🐇🥚🐣")


def choose_emoji(work: Path, settings: Settings, target: Path) -> None:
    """The emoji that are both in wide use and well enough represented to learn.

    A search inflates its own emoji, so an emoji's real rate is taken to be its median over the searches.
    """
    searches = [
        (Counter(label for example in found for label in example.labels), len(found))
        for found in queries_2023("train")
    ]
    totals = sum((counts for counts, _ in searches), Counter())
    merit = {
        label: total * np.median([counts[label] / size for counts, size in searches])
        for label, total in totals.items()
        if label not in SEASONAL
    }
    target.write_bytes("\n".join(sorted(merit, key=merit.get, reverse=True)[: settings.emoji]).encode())


def built_in_tasks(work: Path) -> dict[str, Task]:
    """Uncalibrated, in the order of the network's outputs."""
    tasks = [
        Task("sentiment", sentiment.LABELS),
        Task("emotion", emotion.LABELS, "multi"),
        Task("abuse", abuse.LABELS, "graded"),
        Task("emoji", tuple((work / "emoji.txt").read_bytes().decode().split("\n"))),
        Task("emoji20", tuple(tweeteval.label_names("emoji")), default=False),
    ]
    return {task.name: task for task in tasks}


def output_numbers(tasks: dict[str, Task]) -> dict[str, list[int]]:
    """Which logits are whose. The emoticons of Sentiment140 have two that only training uses."""
    sizes = {name: len(task.labels) for name, task in tasks.items()} | {"emoticon": 2}
    ends = np.cumsum(list(sizes.values())).tolist()
    return {name: list(range(end - size, end)) for (name, size), end in zip(sizes.items(), ends, strict=True)}
