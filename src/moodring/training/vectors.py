"""Word2Vec vectors for a vocabulary's tokens."""

import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np

from moodring.errors import needs_gensim
from moodring.text.tokeniser import Tokens


def word2vec(tokens: Tokens, size: int, dimensions: int, epochs: int, seed: int) -> np.ndarray:
    """Skip-gram vectors, `[size, dimensions]`, centred and of unit variance. Unseen tokens get zeros."""
    with needs_gensim():
        from gensim.models import Word2Vec

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.txt"
        with path.open("w") as file:
            for start, end in pairwise(tokens.bounds.tolist()):
                file.write(" ".join(map(str, tokens.ids[start:end].tolist())) + "\n")
        learned = Word2Vec(
            corpus_file=str(path),
            vector_size=dimensions,
            sg=1,
            window=4,
            sample=1e-4,
            min_count=1,
            epochs=epochs,
            seed=seed,
            workers=1,  # more would race, and a seed would no longer decide the result
        ).wv
    found = learned.vectors - learned.vectors.mean(axis=0)
    vectors = np.zeros((size, dimensions), np.float32)
    vectors[list(map(int, learned.index_to_key))] = found / found.std()
    return vectors
