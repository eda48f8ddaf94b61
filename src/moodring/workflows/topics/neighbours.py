"""Letting each message be judged together with those most like it, which takes out much of the noise."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.neighbors import kneighbors_graph

_MOST, _TEXTS_FOR_EACH = 15, 20


def neighbourhoods(vectors: np.ndarray) -> csr_array:
    """`[texts, texts]`: its product with any values gives their mean over each text and its neighbours."""
    count = int(np.clip(len(vectors) // _TEXTS_FOR_EACH, 3, _MOST))
    links = csr_array(kneighbors_graph(vectors, count, include_self=True), dtype=np.float32)
    links = links + links.T
    return csr_array(links / links.sum(axis=1)[:, None])
