"""Fitting one LIBLINEAR machine for each label, and searching a grid of settings."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta, Struct, structs
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from moodring.errors import MoodringError
from moodring.families.svm.features import Features, document_frequencies
from moodring.families.svm.scorer import SvmScorer
from moodring.families.svm.terms import Terms
from moodring.model.scorer import Scorer
from moodring.training.checkpoints import keep_best
from moodring.training.trainer import MOST_ROWS_TO_REFIT, Count, Job, Positive, Progress

# A message's terms multiply with these, so they have upper bounds.
Size = Annotated[int, Meta(ge=1, le=6, description="a whole number from 1 to 6")]
Skip = Annotated[int, Meta(ge=0, le=4, description="a whole number from 0 to 4")]
Characters = Annotated[int, Meta(ge=0, le=8, description="a whole number from 0 to 8")]

_FEWEST_ROWS_TO_PRUNE = 20_000
_USUAL_CHARACTERS, _MOST_ROWS_FOR_CHARACTERS = 5, 300_000  # they take ten times the memory of words


class Grid(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The values to try. A setting with none keeps its own."""

    ngrams: tuple[Size, ...] = ()
    skip: tuple[Skip, ...] = ()
    punctuation: tuple[bool, ...] = ()
    min_df: tuple[Count, ...] = ()
    characters: tuple[Characters, ...] = ()
    cost: tuple[Positive, ...] = ()


_USUAL_GRID = Grid(ngrams=(1, 2, 3), skip=(0, 1), punctuation=(True, False), min_df=(1, 2, 5))


@dataclass(frozen=True)
class SvmTrainer:
    ngrams: Size = 2
    skip: Skip = 0
    punctuation: bool = True
    min_df: Count | None = None  # 1, or 2 where rows are many
    characters: Characters | None = None  # 5, or 0 where rows are very many
    normalise: bool = True
    cost: Positive = 0.5
    class_weights: bool = False
    search: bool | Grid = False

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "paper": {"ngrams": 2, "characters": 0, "normalise": False, "cost": 1.0, "class_weights": False}
    }

    def fit(self, job: Job) -> Scorer:
        if self.search and not job.validation.texts:
            raise MoodringError(
                "a search needs validation texts, and there are too few texts to hold any out"
            )
        return keep_best(job, self._checkpoints(job))

    def refits(self, rows: int) -> bool:
        return not self.search and rows <= MOST_ROWS_TO_REFIT

    def _trials(self) -> list[dict[str, Any]]:
        grid = self.search if isinstance(self.search, Grid) else _USUAL_GRID if self.search else Grid()
        axes = {name: values for name, values in structs.asdict(grid).items() if values}
        trials = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
        # Single words have nothing to skip.
        least = min(grid.skip, default=self.skip)
        return [
            each for each in trials if each.get("ngrams", self.ngrams) > 1 or each.get("skip", least) == least
        ]

    def _checkpoints(self, job: Job) -> Iterator[tuple[Progress, Scorer]]:
        trials = self._trials()
        for number, trial in enumerate(trials):

            def report(done: float, before: int = number) -> None:
                job.report(Progress((before + done) / len(trials)))

            scorer = replace(self, **trial)._scorer(job, report)
            yield Progress((number + 1) / len(trials), trial=trial or None), scorer

    def _scorer(self, job: Job, report: Callable[[float], None]) -> SvmScorer:
        texts, targets = job.train
        features = self._features(texts)
        matrix, labels = features.matrix(texts), len(job.task.labels)
        planes = np.empty((len(features.idf) + 1, labels), np.float32)
        for label in range(labels):
            report(label / labels)
            holds = targets[:, label] > 0 if job.task.multi_label else targets == label
            planes[:, label] = self._plane(matrix, holds, job.seed)
        return SvmScorer(features, planes[:-1], planes[-1])

    def _features(self, texts: list[str]) -> Features:
        usual = _USUAL_CHARACTERS if len(texts) <= _MOST_ROWS_FOR_CHARACTERS else 0
        terms = Terms(
            self.ngrams, self.skip, self.punctuation, usual if self.characters is None else self.characters
        )
        min_df = self.min_df or 1 + (len(texts) >= _FEWEST_ROWS_TO_PRUNE)
        frequencies = document_frequencies(terms, texts)
        features = Features.from_frequencies(terms, frequencies, len(texts), min_df, self.normalise)
        if not features.columns:
            raise MoodringError(
                f"no term occurs in {min_df:,} of the texts: lower min_df, or keep punctuation"
            )
        return features

    def _plane(self, matrix: csr_array, holds: np.ndarray, seed: int) -> np.ndarray:
        """The weights, then the bias."""
        if holds.all():
            return np.append(np.zeros(matrix.shape[1]), 1)
        machine = LinearSVC(
            C=self.cost, class_weight="balanced" if self.class_weights else None, random_state=seed
        )
        with warnings.catch_warnings(
            category=ConvergenceWarning, action="ignore"
        ):  # validation judges the fit
            machine.fit(matrix, holds)
        return np.append(machine.coef_, machine.intercept_)
