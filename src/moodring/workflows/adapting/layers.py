"""Reaching the table network in a model, which may be careful, and laying an adaptation over it."""

from dataclasses import replace
from typing import Any

import numpy as np

from moodring.errors import MoodringError
from moodring.families.fast.adaptation import Adaptation
from moodring.families.fast.adaptation.corrections import Corrections
from moodring.families.fast.scorer import FastScorer
from moodring.model.inputs import chunks
from moodring.model.model import Model


def fast_part(model: Model) -> FastScorer:
    scorer = getattr(model.scorer, "fast", model.scorer)
    if not isinstance(scorer, FastScorer):
        raise MoodringError(
            f"only fast and careful models take corrections and words, and this one is {model.family}: "
            "add the rows to its training data, and train it again"
        )
    return scorer


def with_fast_part(model: Model, fast: FastScorer) -> Model:
    old: Any = model.scorer
    scorer = fast if isinstance(old, FastScorer) else replace(old, fast=fast)
    return Model(scorer, model.tasks.values(), model.about)


def adaptation_of(model: Model) -> Adaptation:
    return fast_part(model).adaptation or Adaptation()


def with_corrections(model: Model, new: Corrections) -> Model:
    """They add to any that the model has."""
    fast, adaptation = fast_part(model), adaptation_of(model)
    parts = [part for part in (adaptation.corrections, new) if part is not None]
    keys = np.unique(np.concatenate([part.keys for part in parts]))
    columns = np.unique(np.concatenate([part.columns for part in parts]))
    weights = np.zeros((len(keys), len(columns)), np.float32)
    for part in parts:
        weights[np.ix_(keys.searchsorted(part.keys), columns.searchsorted(part.columns))] += part.weights
    corrections = Corrections(len(fast.vocabulary), keys, columns, weights)
    return with_fast_part(model, fast.adapted(adaptation._replace(corrections=corrections)))


def columns_of(model: Model, name: str) -> np.ndarray:
    """Where a task's logits are."""
    return np.flatnonzero([task.name == name for task in model.tasks.values() for _ in task.labels])


def logits_of(model: Model, texts: list[str]) -> np.ndarray:
    outputs = sum(len(task.labels) for task in model.tasks.values())
    parts = [model.scorer.logits(chunk.texts, outputs)[:, :outputs] for chunk in chunks(texts)]
    return np.ascontiguousarray(np.concatenate(parts), np.float32)
