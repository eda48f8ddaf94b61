"""Holding out a part of the rows that has each label in proportion, and shares no text with the rest."""

import numpy as np

from moodring.datasets.matching import match_key
from moodring.training.trainer import Labelled

_FEWEST_TO_SHARE = 3  # a label with fewer distinct texts is not held out


def held_out(rows: Labelled, share: float, seed: int) -> np.ndarray:
    """bool `[texts]`. Every label keeps a text on the other side."""
    groups = _groups(rows.texts)
    sizes = np.bincount(groups)
    texts, labels = _marks(rows.targets)
    strata = _rarest_labels(groups[texts], labels, len(sizes))
    order = np.random.default_rng(seed).permutation(len(sizes))
    held = np.zeros(len(sizes), bool)
    for stratum in np.unique(strata):
        members = order[strata[order] == stratum]
        held[members[_quota(sizes[members], share)]] = True
    stranded = ~np.isin(labels, labels[~held[groups[texts]]])
    held[groups[texts[stranded]]] = False
    return held[groups]


def part(rows: Labelled, chosen: np.ndarray) -> Labelled:
    return Labelled([rows.texts[row] for row in np.flatnonzero(chosen)], rows.targets[chosen])


def label_counts(targets: np.ndarray, labels: int) -> np.ndarray:
    return np.bincount(_marks(targets)[1], minlength=labels)


def _groups(texts: list[str]) -> np.ndarray:
    """One number for all the copies of a text."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(match_key(text), len(numbers)) for text in texts])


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
    if len(sizes) < _FEWEST_TO_SHARE:
        return np.empty(0, int)
    quota = max(round(share * sizes.sum()), sizes.min())
    fitting = np.flatnonzero(sizes <= quota)
    return fitting[sizes[fitting].cumsum() <= quota]
