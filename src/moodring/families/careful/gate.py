"""The gate: from the default network's logits, which texts are worth the large model's time."""

from typing import NamedTuple

import numpy as np

_OVERHEAD_BYTES = 20  # what any text costs the large model, as so much more text
_MOST_BYTES = 120  # no text counts as longer, or a long comment would never be asked about
_LOGIT_SCALE = 4


class Gate(NamedTuple):
    """A network with one hidden layer, which gives the chance that the large model would change an answer."""

    hidden_weights: np.ndarray  # [features, hidden]
    hidden_biases: np.ndarray
    output_weights: np.ndarray  # [hidden]
    output_bias: np.ndarray
    threshold: np.ndarray  # the least `worth` of a text that is asked about

    def worth(self, logits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The chance of a change for each byte read, so a short text needs less doubt than a long one."""
        # Not by BLAS, whose last digits vary with the batch.
        hidden = np.einsum("tf,fh->th", features(logits, sizes), self.hidden_weights) + self.hidden_biases
        odds = (np.maximum(hidden, 0) * self.output_weights).sum(axis=1) + self.output_bias
        return np.exp(-np.logaddexp(0, -odds)) / (np.minimum(sizes, _MOST_BYTES) + _OVERHEAD_BYTES)

    def asks(self, logits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        return self.worth(logits, sizes) >= self.threshold


def features(logits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`sizes` is each text's length in bytes."""
    return np.column_stack([np.tanh(logits / _LOGIT_SCALE), np.log1p(sizes) / _LOGIT_SCALE])
