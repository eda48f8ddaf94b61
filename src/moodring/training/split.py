"""Holding out a part of the rows that has each label in proportion, and shares no text with the rest."""

from typing import NamedTuple

import numpy as np

from moodring.datasets.matching import match_key
from moodring.training.trainer import Labelled

_FEWEST_TO_SHARE = 3  # a label with fewer distinct texts is not held out
_NONE = np.empty(0, int)


class Division(NamedTuple):
    train: Labelled
    validation: Labelled


def held_out(rows: Labelled, share: float, seed: int) -> np.ndarray:
    """bool `[texts]`. Every label keeps a text on the other side."""
    groups = _groups(rows.texts)
    sizes = np.bincount(groups)
    chosen = [members[_quota(sizes[members], share)] for members in _strata(rows, groups, seed)]
    return _texts_of(np.concatenate([_NONE, *chosen]), rows, groups)


def folds(rows: Labelled, count: int, seed: int) -> list[np.ndarray]:
    """Up to `count` parts like those of `held_out`, and at least one. No text is in two."""
    groups = _groups(rows.texts)
    dealt = np.concatenate([_NONE, *_strata(rows, groups, seed)])
    parts = [_texts_of(dealt[first::count], rows, groups) for first in range(count)]
    return [held for held in parts if held.any()] or parts[:1]


def part(rows: Labelled, chosen: np.ndarray) -> Labelled:
    return Labelled([rows.texts[row] for row in np.flatnonzero(chosen)], rows.targets[chosen])


def label_counts(targets: np.ndarray, labels: int) -> np.ndarray:
    return np.bincount(_marks(targets)[1], minlength=labels)


def _groups(texts: list[str]) -> np.ndarray:
    """One number for all the copies of a text."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(match_key(text), len(numbers)) for text in texts])


def _strata(rows: Labelled, groups: np.ndarray, seed: int) -> list[np.ndarray]:
    """For each label that has enough to share, the groups whose rarest label it is, shuffled."""
    texts, labels = _marks(rows.targets)
    rarest = _rarest_labels(groups[texts], labels, groups.max() + 1)
    order = np.random.default_rng(seed).permutation(len(rarest))
    strata = (order[rarest[order] == stratum] for stratum in np.unique(rarest))
    return [members for members in strata if len(members) >= _FEWEST_TO_SHARE]


def _texts_of(chosen: np.ndarray, rows: Labelled, groups: np.ndarray) -> np.ndarray:
    """The texts of some groups, without those whose label would then be missing from the rest."""
    texts, labels = _marks(rows.targets)
    held = np.zeros(groups.max() + 1, bool)
    held[chosen] = True
    stranded = ~np.isin(labels, labels[~held[groups[texts]]])
    held[groups[texts[stranded]]] = False
    return held[groups]


def _marks(targets: np.ndarray) -> tuple[np.ndarray, ...]:
    """The text and the label, each time that one holds."""
    return targets.nonzero() if targets.ndim == 2 else (np.arange(len(targets)), targets)


def _rarest_labels(groups: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """For each group, the rank by rarity of its rarest label. Groups without a label come last."""
    ranks = np.bincount(labels).argsort(kind="stable").argsort()
    rarest = np.full(count, len(ranks))
    np.minimum.at(rarest, groups, ranks[labels])
    return rarest


def _quota(sizes: np.ndarray, share: float) -> np.ndarray:
    """The first groups that make up the share, passing over any that alone is larger."""
    quota = max(round(share * sizes.sum()), sizes.min())
    fitting = np.flatnonzero(sizes <= quota)
    return fitting[sizes[fitting].cumsum() <= quota]
