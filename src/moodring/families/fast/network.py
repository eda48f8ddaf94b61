"""The network in PyTorch, which is what training changes and the kernel reproduces."""

from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from moodring.engine.pool import TAPS
from moodring.engine.windows import Windowing, cut_windows
from moodring.families.fast.pooling import Pooling
from moodring.text.pieces import EDGE
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import ranges


class Batch(NamedTuple):
    tokens: Tensor  # the distinct ids
    taps: Tensor  # [positions, TAPS]: rows of the batch's own table, `[tokens * TAPS, filters]`
    sizes: Tensor  # [windows]
    owners: Tensor  # [windows]: the text that each is from
    texts: int

    @classmethod
    def of(cls, tokens: Tokens, windowing: Windowing) -> Self:
        texts = len(tokens.bounds) - 1
        cuts = np.empty((windowing.most(texts, len(tokens.ids)), 3), np.int64)
        starts, ends, owners = cuts[: cut_windows(tokens.bounds, *windowing, cuts)].T.copy()
        distinct, local = np.unique(np.append(tokens.ids[ranges(starts, ends)], EDGE), return_inverse=True)
        local, edge = local[:-1], local[-1]
        windows = np.repeat(np.arange(len(starts)), ends - starts)
        left = np.where(np.diff(windows, prepend=-1), edge, np.roll(local, 1))
        right = np.where(np.diff(windows, append=-1), edge, np.roll(local, -1))
        taps = np.column_stack([left, local, right]) * TAPS + np.arange(TAPS)
        arrays = (distinct.astype(np.int64), taps, ends - starts, owners)
        return cls._make([*map(torch.from_numpy, arrays), texts])


class Network(nn.Module):
    worst_window: Tensor

    def __init__(self, embeddings: np.ndarray, filters: int, hidden: int, worst_window: np.ndarray) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.tensor(embeddings, dtype=torch.float32))
        self.filters = nn.Linear(embeddings.shape[1], TAPS * filters, bias=False)
        self.filter_biases = nn.Parameter(torch.zeros(filters))
        self.hidden = nn.Linear(2 * filters, hidden)
        self.heads = nn.Linear(hidden, len(worst_window))
        self.register_buffer("worst_window", torch.tensor(worst_window, dtype=torch.bool))

    def forward(self, batch: Batch, dropout: float = 0.0) -> Tensor:
        """Logits, `[texts, outputs]`."""
        logits = self.heads(self.hidden(self.features(batch, dropout)).relu()).float()
        if len(logits) == batch.texts:
            return logits
        mean, highest = (_reduce(logits, batch.owners, batch.texts, how) for how in ("mean", "amax"))
        return torch.where(self.worst_window, highest, mean)

    def features(self, batch: Batch, dropout: float = 0.0) -> Tensor:
        """`[windows, 2 * filters]`. As in the kernel, each distinct token's part is computed once."""
        vectors = functional.embedding(batch.tokens, self.embeddings, sparse=True)
        # One mask for the whole batch, because drawing one for each token takes a fifth of a step's time.
        kept = functional.dropout(torch.ones(vectors.shape[1]), dropout / 2)
        table = functional.linear(vectors, self.filters.weight * kept).float()
        features = Pooling.apply(table, self.filter_biases, batch.taps, batch.sizes)
        return functional.dropout(features, dropout)


def _reduce(values: Tensor, groups: Tensor, count: int, how: str) -> Tensor:
    index = groups[:, None].expand_as(values)
    return values.new_zeros(count, values.shape[1]).scatter_reduce(0, index, values, how, include_self=False)
