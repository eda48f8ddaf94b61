"""The smallest weights that bring each text's sum within its bounds, by dual coordinate descent.

A weight costs more the commoner its words are, so a correction is put down to what is peculiar to it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from moodring.families.fast.adaptation.pairs import parted
from moodring.text.pieces import FIRST_BUCKET, RESERVED

Features = tuple[np.ndarray, np.ndarray]  # a text's keys, and the share that it gets of each one's weight

_PASSES = 8
_SLACK = 0.01  # how far a correction gives way to the others
_RANK_BITS = 16  # about what the rarest word's rank takes


class Breadth(NamedTuple):
    """How far corrections carry over to other texts."""

    margin: float  # in log-odds, by which each is put right
    rarity_power: float  # the higher, the more is put down to rare words
    pair_freedom: float  # beside that of a single word
    anchor_slack: float  # how far an anchor gives way, beside a typical correction


class _Row(NamedTuple):
    places: np.ndarray  # among the keys
    shares: np.ndarray
    steps: np.ndarray  # [places, 1]: how the weights move for each unit of this row's multipliers
    reach: float  # and how its own sums do


def keys_of(texts: Sequence[Features]) -> np.ndarray:
    return np.unique(np.concatenate([keys for keys, _ in texts]))


def fit(
    keys: np.ndarray,
    texts: Sequence[Features],
    bounds: tuple[np.ndarray, np.ndarray],
    anchors: Sequence[Features],
    breadth: Breadth,
) -> np.ndarray:
    """`[keys, labels]`. The anchors' sums are drawn towards zero."""
    left, right = parted(keys)
    freedom = ((_rarity(left) + _rarity(right)) / 2) ** breadth.rarity_power
    freedom[keys != right] *= breadth.pair_freedom
    rows = [_row(keys, freedom, *each) for each in (*texts, *anchors)]
    low, high = (np.pad(each, ((0, len(anchors)), (0, 0))) for each in bounds)
    reaches = np.array([row.reach for row in rows])
    slacks = np.where(
        np.arange(len(rows)) < len(texts),
        _SLACK * reaches,
        breadth.anchor_slack * reaches[: len(texts)].mean(),
    )
    weights, multipliers = np.zeros((len(keys), low.shape[1])), np.zeros(low.shape)
    random, active = np.random.default_rng(0), np.flatnonzero(reaches)
    corrected = active[active < len(texts)]
    # The last passes leave out the anchors, which would each undo a little.
    for order in [*(random.permutation(active) for _ in range(_PASSES)), corrected, corrected]:
        for number in order.tolist():
            places, shares, steps, reach = rows[number]
            others = shares @ weights[places] - reach * multipliers[number]
            wanted = np.minimum(np.maximum(others, low[number]), high[number])
            new = (wanted - others) / (reach + slacks[number])
            weights[places] += steps * (new - multipliers[number])
            multipliers[number] = new
    return weights


def _rarity(tokens: np.ndarray) -> np.ndarray:
    """From 0 to about 1. A vocabulary lists its commonest words first, and lacks only rare characters."""
    bits = np.log2(np.maximum(tokens - RESERVED, 0) + 3)
    return np.where((tokens >= FIRST_BUCKET) & (tokens < RESERVED), 1, bits / _RANK_BITS)


def _row(keys: np.ndarray, freedom: np.ndarray, own: np.ndarray, shares: np.ndarray) -> _Row:
    places = keys.searchsorted(own).clip(max=len(keys) - 1)
    known = keys[places] == own
    places, shares = places[known], shares[known]
    steps = shares * freedom[places]
    return _Row(places, shares, steps[:, None], float(shares @ steps))
