"""Fitting a task's calibration and decisions to held-out logits."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logsumexp, softmax

from moodring.metrics.scores import Outcomes, f_score, overall
from moodring.model.task import Task

_STRENGTHS = np.linspace(0, 1, 11)  # how much of a label's rarity its offset makes up for
_THRESHOLDS = np.linspace(0.1, 0.8, 29)
_SOFTNESS = 0.03  # a threshold is judged with its neighbours, so that a few texts cannot pick it
_PULL = 0.5  # towards leaving logits as they are. It matters only when there are few texts


def calibrate(task: Task, logits: np.ndarray, targets: np.ndarray) -> Task:
    """`targets` has label numbers or, for a multi-label task, `[texts, labels]` of 1, 0 or NaN (unknown)."""
    logits = logits[:, : len(task.labels)].astype(float)
    if task.multi_label:
        return with_thresholds(with_sigmoids(task, logits, targets), logits, targets)
    return with_offsets(with_temperature(task, logits, targets), logits, targets)


def calibrated(task: Task, logits: np.ndarray) -> np.ndarray:
    return logits * np.array(task.scales) + np.array(task.biases)


def with_temperature(
    task: Task,
    logits: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray | None = None,
    biases: bool = False,
) -> Task:
    """One scale for all labels, and on request a bias for each, by maximum likelihood."""
    rows, count = np.arange(len(targets)), len(task.labels)
    weights = np.ones(len(targets)) if weights is None else weights / weights.mean()
    # Platt's smoothing: a validation set without a mistake does not prove that there are none.
    doubt = 1 / (len(targets) + 2)

    def loss(values: np.ndarray) -> float:
        logs = log_softmax(logits * np.exp(values[0]) + (values[1:] if biases else 0), axis=1)
        likelihood = (1 - doubt) * logs[rows, targets] + doubt * logs.mean(axis=1)
        return float(_PULL * values @ values - weights @ likelihood) / len(targets)

    best = minimize(loss, np.zeros(1 + count * biases), method="L-BFGS-B").x
    return replace(task, scales=(np.exp(best[0]),) * count, biases=tuple(best[1:]))


def blend_weights(task: Task, members: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """float32 `[members]`: the likeliest sum of `[members, texts, labels]` of logits. None is below zero."""
    wanted = targets if task.multi_label else targets[:, None] == np.arange(len(task.labels))
    members = members.astype(float)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        logits = np.tensordot(np.exp(values), members, 1)
        totals = np.logaddexp(0, logits) if task.multi_label else logsumexp(logits, axis=1, keepdims=True)
        slopes = np.tensordot(members, np.exp(logits - totals) - wanted, 2) * np.exp(values)
        return _PULL * values @ values + totals.sum() - (wanted * logits).sum(), 2 * _PULL * values + slopes

    best = minimize(
        loss, np.zeros(len(members)), jac=True, method="L-BFGS-B", bounds=[(-8, 4)] * len(members)
    )
    return np.exp(best.x).astype(np.float32)


def with_offsets(task: Task, logits: np.ndarray, targets: np.ndarray) -> Task:
    """Give rare labels their turn, as far as that raises macro-F1."""
    values = calibrated(task, logits)
    rarity = -np.log(softmax(values, axis=1).mean(axis=0) + 1e-9)

    def f1(strength: float) -> float:
        choices = (values + strength * rarity).argmax(axis=1)
        return float(overall(Outcomes.of_choices(targets, choices, len(task.labels)))["f1"])

    # The top of a parabola through the scores is steadier than the best of them.
    fitted = np.polynomial.Polynomial.fit(_STRENGTHS, [f1(strength) for strength in _STRENGTHS], 2)
    strength = _STRENGTHS[fitted(_STRENGTHS).round(6).argmax()]
    return replace(task, decisions=tuple(strength * (rarity - rarity.min())))


def with_sigmoids(task: Task, logits: np.ndarray, targets: np.ndarray) -> Task:
    """Platt scaling, label by label."""
    scales, biases = zip(
        *(_platt(*_known(logits, targets, label)) for label in range(len(task.labels))), strict=True
    )
    return replace(task, scales=scales, biases=biases)


def with_thresholds(task: Task, logits: np.ndarray, targets: np.ndarray) -> Task:
    """Each label's threshold for its best F1."""
    scores = expit(calibrated(task, logits))
    return replace(
        task, decisions=tuple(_threshold(*_known(scores, targets, n)) for n in range(len(task.labels)))
    )


def _known(values: np.ndarray, targets: np.ndarray, label: int) -> tuple[np.ndarray, np.ndarray]:
    known = ~np.isnan(targets[:, label])
    return values[known, label], targets[known, label].astype(float)


def _platt(logits: np.ndarray, targets: np.ndarray) -> tuple[float, float]:
    positives = targets.sum()
    smoothed = np.where(targets, (positives + 1) / (positives + 2), 1 / (len(targets) - positives + 2))

    def loss(values: np.ndarray) -> float:
        odds = logits * np.exp(values[0]) + values[1]
        return float(_PULL * values @ values + (np.logaddexp(0, odds) - smoothed * odds).sum()) / max(
            len(odds), 1
        )

    log_scale, bias = minimize(loss, np.zeros(2), method="L-BFGS-B").x
    return float(np.exp(log_scale)), float(bias)


def _threshold(scores: np.ndarray, targets: np.ndarray) -> float:
    if not targets.any():
        return 0.5
    holding = expit((scores - _THRESHOLDS[:, None]) / _SOFTNESS)
    return round(
        float(_THRESHOLDS[f_score(holding @ targets, targets.sum(), holding.sum(axis=1)).argmax()]), 3
    )
