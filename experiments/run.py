"""What a run is: a model, the texts that it learns from, and those that it is scored on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from moodring.datasets import Example

SEED = 0
QUICK_TEXTS = 300
FROM_SCRATCH = {"pretrained": False, "epochs": 4, "embedding_rate": 0.05}
BUILT_IN, POOL = "built-in", "pool"  # stand in for a family, in runs that train no model of their own

Result = dict[str, Any]
Parts = Mapping[str, list[Example]]  # `train`, `validation`, and others that are only scored
Scores = Mapping[str, np.ndarray]  # for each part but `train`, log-probabilities `[texts, labels]`


class Answers(NamedTuple):
    labels: list[str]
    scores: Scores
    offsets: np.ndarray  # the answer is the label with the best score plus offset


class Data(NamedTuple):
    name: str
    load: Callable[[], Parts]
    measure: Callable[[Parts, Answers], Result]


class Vectors(NamedTuple):
    name: str
    fetch: Callable[[Path], Path]  # given a folder to work in


@dataclass(frozen=True)
class Run:
    name: str
    title: str
    data: Data
    family: str
    preset: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    sample: int | None = None  # of the training texts
    vectors: Vectors | None = None
    tuned_by: str | None = None  # an earlier search, whose best trial adds to the settings
    members: tuple[Self, ...] = ()  # of a pool

    @property
    def uses_built_in(self) -> bool:
        pretrained = self.family == "fast" and self.settings.get("pretrained", True)
        return self.family == BUILT_IN or pretrained or any(member.uses_built_in for member in self.members)

    def quick(self) -> Self:
        """The same run, too small to mean anything."""
        brief = {"epochs": 1} if self.family not in ("svm", BUILT_IN, POOL) else {}
        if self.family in ("cnn", "bilstm", "mlp"):
            brief["min_steps"] = 1
        members = tuple(member.quick() for member in self.members)
        return replace(self, settings={**self.settings, **brief}, sample=QUICK_TEXTS, members=members)


def sample(examples: list[Example], size: int | None) -> list[Example]:
    """Seeded, and a smaller sample is part of a larger one."""
    return [examples[row] for row in np.random.default_rng(SEED).permutation(len(examples))[:size]]


def columns(examples: list[Example]) -> tuple[list[str], list[str]]:
    return [example.text for example in examples], [example.labels[0] for example in examples]


def label_numbers(examples: list[Example], labels: list[str]) -> np.ndarray:
    return np.array([labels.index(example.labels[0]) for example in examples])
