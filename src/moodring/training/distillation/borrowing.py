"""Giving a student what its teacher's own word vectors say, which reaches words that the texts lack."""

import numpy as np
import torch
from torch import nn

from moodring.families.fast.network import Network
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import pick

_MOST_ROWS = 40_000
_RIDGE = 3000.0
_TELLING, _GENERAL = 8, 120  # the most directions of each kind
_TELLING_SIZE, _GENERAL_SIZE = 4.0, 5.5  # the length of each part, to one of the student's own dimensions
_FIRST_WEIGHT = 0.1  # of the usual, so that trained filters start much as they were


def borrow(network: Network, vectors: np.ndarray, tokens: Tokens, logits: np.ndarray) -> None:
    """Widen the embeddings by the directions of `vectors` that predict `logits`, and those that vary most.

    `vectors` has a row for each of the student's tokens, and `logits` one for each text in `tokens`.
    """
    rows = np.unique(np.linspace(0, len(logits) - 1, _MOST_ROWS).astype(int))
    texts = _pooled(vectors, pick(tokens, rows))
    gram, targets = texts.T @ texts, logits[rows] - logits[rows].mean(axis=0)
    weights = np.linalg.solve(gram + _RIDGE * np.eye(len(gram)), texts.T @ targets)
    axes, strengths, _ = np.linalg.svd(weights, full_matrices=False)
    telling = vectors @ (axes * strengths)[:, :_TELLING].astype(np.float32)
    general = vectors @ np.linalg.eigh(gram)[1][:, -_GENERAL:]
    general /= general.std(axis=0) + 1e-9
    added = np.hstack([_sized(telling, _TELLING_SIZE), _sized(general, _GENERAL_SIZE)])
    own = network.embeddings.data
    network.embeddings = nn.Parameter(torch.cat([own, torch.from_numpy(added).float() * own.std()], dim=1))
    filters = nn.Linear(network.embeddings.shape[1], network.filters.out_features, bias=False)
    filters.weight.data *= _FIRST_WEIGHT
    filters.weight.data[:, : own.shape[1]] = network.filters.weight.data
    network.filters = filters


def _pooled(vectors: np.ndarray, tokens: Tokens) -> np.ndarray:
    """Each text's sum over the root of its length, centred and of unit variance."""
    ids, starts = torch.from_numpy(tokens.ids).long(), torch.from_numpy(tokens.bounds[:-1])
    sums = nn.functional.embedding_bag(ids, torch.from_numpy(vectors), starts, mode="sum").numpy()
    sums /= np.sqrt(np.diff(tokens.bounds).clip(1))[:, None]
    sums -= sums.mean(axis=0)
    return sums / (sums.std() + 1e-9)


def _sized(part: np.ndarray, length: float) -> np.ndarray:
    return part * (length / (np.sqrt(part.var(axis=0).sum()) + 1e-9))
