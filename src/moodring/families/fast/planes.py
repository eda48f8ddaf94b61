"""A linear SVM for each label, by LIBLINEAR's method: coordinate descent on the dual of the squared hinge.

The library takes one label at a time, which for hundreds is minutes. Here many labels share each pass.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import row_norms

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import aligned, fill, highest, item, load, maximum, multiply_add, store

_LANES = 16
_MOST_PASSES = 30
_SETTLED = 0.1  # once no step of a pass moves a text's margin by this much


def planes(features: csr_array, holds: np.ndarray, cost: float, seed: int) -> Iterator[np.ndarray]:
    """`[features, some labels]`, until all have come. `holds` is bool `[texts, labels]`."""
    rows = (
        features.indptr.astype(np.int64),
        features.indices.astype(np.int32, copy=False),
        features.data.astype(np.float32, copy=False),
    )
    squares, random = row_norms(features, squared=True).astype(np.float32), np.random.default_rng(seed)
    for first in range(0, holds.shape[1], _LANES):
        own = holds[:, first : first + _LANES]
        signs = np.zeros((len(own), _LANES), np.float32)
        signs[:, : own.shape[1]] = np.where(own, 1, -1)
        weights, duals = aligned((features.shape[1], _LANES), np.float32), np.zeros_like(signs)
        for _ in range(_MOST_PASSES):
            order = random.permutation(len(own))
            if _descend(*rows, squares, signs, np.float32(0.5 / cost), order, duals, weights) < _SETTLED:
                break
        yield weights[:, : own.shape[1]]


@kernel
def _descend(
    bounds: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    squares: np.ndarray,
    signs: np.ndarray,
    slack: float,
    order: np.ndarray,
    duals: np.ndarray,
    weights: np.ndarray,
) -> float:
    """One pass. A lane whose signs are zero has no label, and stays at zero."""
    zeros, largest = fill(np.float32(0), _LANES), np.float32(0)
    for row in order:
        scores, curvature = zeros, squares[row] + slack
        for at in range(bounds[row], bounds[row + 1]):
            column = int64(item(columns, at)) * _LANES
            scores = multiply_add(load(weights, column, _LANES), item(values, at), scores)
        sign, dual = load(signs, row * _LANES, _LANES), load(duals, row * _LANES, _LANES)
        moved = maximum(dual - (sign * (scores - sign) + dual * slack) / curvature, 0)
        change = (moved - dual) * sign
        size = highest(maximum(change, zeros - change))
        if size > 0:
            store(duals, row * _LANES, moved)
            largest = max(largest, size * curvature)
            for at in range(bounds[row], bounds[row + 1]):
                column = int64(item(columns, at)) * _LANES
                store(weights, column, multiply_add(change, item(values, at), load(weights, column, _LANES)))
    return float(largest)
