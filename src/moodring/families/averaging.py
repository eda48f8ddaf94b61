"""A text's logits from those of its windows."""

import numpy as np


def mean_per_text(logits: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`counts` says how many of the rows each text has."""
    if len(logits) == len(counts):
        return logits
    return np.add.reduceat(logits, counts.cumsum() - counts) / counts[:, None].astype(logits.dtype)
