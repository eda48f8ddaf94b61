"""Grouping messages by what they are about."""

import warnings
from contextlib import suppress

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

from moodring.workflows.topics.neighbours import neighbourhoods

NO_TOPIC = -1
_DIMENSIONS = 64
_WORDS_WEIGHT = 0.5  # beside the encoder's
_LEAST_LIKENESS = 0.1  # the cosine between a message and its cluster's centre
_USUAL_COUNTS = (2, 8), 12  # the fewest, which rises with the texts, and the most
_SCORED_TEXTS = 2000


def clusters(texts: list[str], vectors: np.ndarray, count: int | None, seed: int) -> np.ndarray:
    """Each text's cluster, numbered from the largest, or `NO_TOPIC`."""
    places = _places(texts, vectors, seed)
    near = neighbourhoods(places)
    smooth = normalize(near @ normalize(near @ places))
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # of fewer distinct clusters
        found = KMeans(count or _best_count(smooth, seed), n_init=10, random_state=seed).fit(smooth)
    fitting = (places * normalize(found.cluster_centers_)[found.labels_]).sum(axis=1) >= _LEAST_LIKENESS
    sizes = np.bincount(found.labels_, fitting)
    return np.where(fitting, np.argsort(-sizes, kind="stable").argsort()[found.labels_], NO_TOPIC)


def _places(texts: list[str], vectors: np.ndarray, seed: int) -> np.ndarray:
    """The main directions of the encoder's vectors, half whitened, beside those of the words' tf-idf."""
    axes = PCA(min(_DIMENSIONS, len(texts) // 2, vectors.shape[1]), svd_solver="covariance_eigh")
    parts = [normalize(axes.fit_transform(vectors) / (axes.explained_variance_ + 1e-6) ** 0.25)]
    with suppress(ValueError):  # too few words are shared
        words = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True).fit_transform(texts)
        themes = normalize(
            TruncatedSVD(min(_DIMENSIONS, words.shape[1]), random_state=seed).fit_transform(words)
        )
        parts.append(_WORDS_WEIGHT * (themes - themes.mean(axis=0)))
    return normalize(np.hstack(parts)).astype(np.float32)


def _best_count(places: np.ndarray, seed: int) -> int:
    """By silhouette. Many messages are never left with the two or three clusters that it may prefer."""
    (fewest, most), root = _USUAL_COUNTS, np.sqrt(len(places))
    some = places[:_SCORED_TEXTS]

    def silhouette(count: int) -> float:
        labels = KMeans(count, n_init=3, random_state=seed).fit_predict(some)
        return silhouette_score(some, labels) if np.ptp(labels) else -1

    return max(range(int(np.clip(root / 10, *fewest)), int(min(root, most)) + 1), key=silhouette)
