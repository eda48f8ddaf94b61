"""Word vectors that know topics, as those of mood do not. `recipes/meaning_vectors.py` makes the file."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from moodring.text.pieces import RESERVED
from moodring.text.tokeniser import Vocabulary
from moodring.training.tokens import encode

FILE = Path(__file__).with_name("meanings.npz")


def meanings(vocabulary: Vocabulary) -> np.ndarray:
    """float32 `[tokens, dimensions]`. A word that says more has a longer vector."""
    own, vectors = _table()
    ids, bounds = encode(own, [""] * RESERVED + list(vocabulary.entries))
    sizes = np.diff(bounds)
    shares = np.repeat(1 / np.sqrt(sizes.clip(1), dtype=np.float32), sizes)
    return csr_array((shares, ids, bounds), (len(vocabulary), len(vectors))) @ vectors


@cache
def _table() -> tuple[Vocabulary, np.ndarray]:
    with np.load(FILE) as file:
        vocabulary = Vocabulary(file["entries"].tobytes().decode().split("\n"), file["version"].item())
        return vocabulary, file["vectors"] * file["scales"][:, None]
