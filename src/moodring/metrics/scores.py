"""Accuracy, precision, recall and F-scores, for one label a text or several."""

from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

_RESAMPLES = 1000


class Outcomes(NamedTuple):
    """Each distinct pair of true and predicted labels, and how often it came up."""

    gold: np.ndarray  # bool [pairs, labels]
    predicted: np.ndarray
    counts: np.ndarray  # [pairs], or [samples, pairs] to score many samples at once

    @classmethod
    def of_choices(cls, gold: np.ndarray, predicted: np.ndarray, labels: int) -> Self:
        """From label numbers. A prediction of `labels` is no answer."""
        pairs, counts = np.unique(gold.astype(np.int64) * (labels + 1) + predicted, return_counts=True)
        true, guessed = np.divmod(pairs[:, None], labels + 1)
        return cls(true == np.arange(labels), guessed == np.arange(labels), counts)

    @classmethod
    def of_sets(cls, gold: np.ndarray, predicted: np.ndarray) -> Self:
        """From which labels hold, bool `[texts, labels]`."""
        labels = gold.shape[1]
        packed = np.ascontiguousarray(np.packbits(np.hstack([gold, predicted]), axis=1))
        width = packed.shape[1]
        rows = pa.Array.from_buffers(pa.binary(width), len(packed), [None, pa.py_buffer(packed)])
        pairs, counts = rows.value_counts().sort(by="values").flatten()  # it hashes, where NumPy would sort
        marks = np.unpackbits(np.array(pairs.to_pylist(), f"V{width}")[:, None].view(np.uint8), axis=1) > 0
        return cls(marks[:, :labels], marks[:, labels : 2 * labels], counts.to_numpy())


def per_label(outcomes: Outcomes, beta: float = 1.0) -> dict[str, np.ndarray]:
    gold, predicted, counts = outcomes
    hits, support, claimed = (counts.astype(float) @ marks for marks in (gold & predicted, gold, predicted))
    return {
        "precision": _ratio(hits, claimed),
        "recall": _ratio(hits, support),
        "f1": f_score(hits, support, claimed),
        "f_beta": f_score(hits, support, claimed, beta),
        "support": support,
    }


def f_score(hits: np.ndarray, support: np.ndarray, claimed: np.ndarray, beta: float = 1.0) -> np.ndarray:
    return _ratio((1 + beta**2) * hits, beta**2 * support + claimed)


def overall(outcomes: Outcomes, beta: float = 1.0) -> dict[str, np.ndarray]:
    """Means over the labels that are true of some text. Accuracy wants every label of a text right."""
    gold, predicted, counts = outcomes
    scores = per_label(outcomes, beta)
    present = scores.pop("support") > 0
    shares = counts / counts.sum(axis=-1, keepdims=True)
    either = (gold | predicted).sum(axis=1)
    return {
        "accuracy": (shares @ (gold == predicted).all(axis=1)).clip(0, 1),
        **{
            name: _ratio((values * present).sum(axis=-1), present.sum(axis=-1))
            for name, values in scores.items()
        },
        "jaccard": (shares @ np.where(either, _ratio((gold & predicted).sum(axis=1), either), 1)).clip(0, 1),
    }


def intervals(outcomes: Outcomes, beta: float = 1.0) -> dict[str, tuple[float, float]]:
    """95% bootstrap intervals of the overall scores, seeded."""
    size = outcomes.counts.sum()
    samples = np.random.default_rng(0).multinomial(size, outcomes.counts / size, _RESAMPLES)
    scores = overall(outcomes._replace(counts=samples), beta)
    return {
        name: (float(np.quantile(each, 0.025)), float(np.quantile(each, 0.975)))
        for name, each in scores.items()
    }


def top_k_accuracy(scores: np.ndarray, gold: np.ndarray, k: int) -> float:
    """A row of NaN is no answer. Ties count against the true label."""
    own = scores[np.arange(len(gold)), gold]
    return float(np.mean(((scores >= own[:, None]).sum(axis=1) <= k) & ~np.isnan(own)))


def calibration_error(confidences: np.ndarray, right: np.ndarray, bins: int = 10) -> float:
    """The expected gap between confidence and accuracy, over bins of equal width."""
    which = np.minimum((confidences * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(which, confidences - right, bins)).sum() / max(len(which), 1))


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.where(below > 0, below, 1)
