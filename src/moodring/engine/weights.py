"""A trained network as it is stored."""

from typing import NamedTuple

import numpy as np

from moodring.engine.pool import FILTER_TILE, TAPS


class Weights(NamedTuple):
    embeddings: np.ndarray  # int8 [tokens, dimensions]
    embedding_scales: np.ndarray  # [tokens]
    filters: np.ndarray  # int8 [TAPS, filters, dimensions]
    filter_scales: np.ndarray  # [TAPS, filters]
    filter_biases: np.ndarray  # [filters]
    table_scales: np.ndarray  # [filters]: what one step of the int8 table is worth
    hidden: np.ndarray  # [hidden, 2 * filters]
    hidden_biases: np.ndarray  # [hidden]
    heads: np.ndarray  # [outputs, hidden]
    head_biases: np.ndarray  # [outputs]
    worst_window: np.ndarray  # bool [outputs]: a long text has its highest window's logit, not the mean

    def contributions(self, tokens: slice) -> np.ndarray:
        """`[tokens, TAPS, filters]`: what each token adds to each filter, from each position.

        The product is of small whole numbers, which float32 holds exactly, so every machine agrees.
        """
        filters = self.filters.reshape(-1, self.filters.shape[2]).astype(np.float32)
        values = (self.embeddings[tokens].astype(np.float32) @ filters.T).reshape(
            -1, *self.filter_scales.shape
        )
        values *= self.filter_scales
        values *= self.embedding_scales[tokens, None, None]
        values[:, TAPS // 2] += self.filter_biases
        return values

    def fit_together(self, tokens: int, outputs: int) -> bool:
        """The kernel checks no bounds, so shapes are checked before it sees them."""
        dimensions, filters, hidden = (
            self.embeddings.shape[-1],
            len(self.filter_biases),
            len(self.hidden_biases),
        )
        shapes = [
            (tokens, dimensions),
            (tokens,),
            (TAPS, filters, dimensions),
            (TAPS, filters),
            (filters,),
            (filters,),
            (hidden, 2 * filters),
            (hidden,),
            (outputs, hidden),
            (outputs,),
            (outputs,),
        ]
        return filters % FILTER_TILE == 0 and [array.shape for array in self] == shapes
