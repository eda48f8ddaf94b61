"""What the linear model knows of each term: the term itself, its character n-grams and its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, diags_array, hstack

_LONGEST_GRAM = 5  # characters
_ODD = np.uint64(0x9E3779B97F4A7C15)
_SIZE = 10  # of each kind of feature, in an average text
# Meanings count for as much as the others with so many texts, and for more with fewer.
_EVEN_TEXTS, _MEANING_SHARES = 2000, (0.7, 3)


class TermFeatures(NamedTuple):
    """A text's features are the sum of its terms', over the root of 1 and their `sizes`."""

    spelling: csr_array  # [terms, features]
    meaning: np.ndarray  # [tokens, dimensions]
    sizes: np.ndarray  # [terms]

    def of_texts(self, held: csr_array) -> csr_array:
        """`held` is `[texts, terms]`. The last feature is always 1, for the bias."""
        held = diags_array(1 / np.sqrt(1 + held @ self.sizes)) @ held
        meaning = csr_array(held[:, : len(self.meaning)] @ self.meaning)
        ones = csr_array(np.ones((held.shape[0], 1), np.float32))
        return hstack([held @ self.spelling, meaning, ones], format="csr")

    def folded(self, planes: np.ndarray) -> np.ndarray:
        """From weights of features, without the bias, to weights of terms."""
        spelling, meaning = np.split(planes, [self.spelling.shape[1]])
        weights = self.spelling @ spelling
        weights[: len(self.meaning)] += self.meaning @ meaning
        return weights


def term_features(held: csr_array, entries: Sequence[str], meaning: np.ndarray) -> TermFeatures:
    """`held` is 0 or 1, `[texts, terms]`. `entries` and `meaning` have a row for each token."""
    (texts, terms), tokens = held.shape, len(entries)
    used = np.flatnonzero(held.sum(axis=0))
    words, pairs = used[used < tokens], used[used >= tokens]
    kinds = _own_features(words, terms), _own_features(pairs, terms), _character_grams(entries, words, terms)
    spelling = hstack([_weighed(held, kind) for kind in kinds], format="csr")
    lengths = np.pad(np.square(meaning).sum(axis=1), (0, terms - tokens))
    scale = _scale(held, lengths, np.clip(np.sqrt(_EVEN_TEXTS / texts), *_MEANING_SHARES))
    return TermFeatures(spelling, meaning * scale, spelling.power(2).sum(axis=1) + lengths * scale**2)


def _own_features(used: np.ndarray, terms: int) -> csr_array:
    return csr_array((np.ones(len(used), np.float32), (used, np.arange(len(used)))), (terms, len(used)))


def _character_grams(entries: Sequence[str], used: np.ndarray, terms: int) -> csr_array:
    """`[terms, n-grams of the used tokens]`. A space marks a word's end, which a piece has on one side.

    N-grams are hashed with NumPy: a million of them, as strings, would take longer than the whole fit.
    """
    spelled = [f" {entry} ".replace("  ", "") for entry in entries]
    letters = np.frombuffer("".join(spelled).encode("utf-32-le"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(spelled)), list(map(len, spelled)))
    hashes, grams, rows = letters, [], []
    for size in range(1, _LONGEST_GRAM):
        hashes = (hashes[:-1] + np.uint64(size)) * _ODD + letters[size:]
        within = owners[size:] == owners[:-size]
        grams.append(hashes[within])
        rows.append(owners[size:][within])
    gram, row = np.concatenate(grams), np.concatenate(rows)
    known = np.unique(gram[np.isin(row, used)])
    column = pc.index_in(gram, pa.array(known)).fill_null(-1).to_numpy()
    found = column >= 0
    return csr_array((np.ones(found.sum(), np.float32), (row[found], column[found])), (terms, len(known)))


def _weighed(held: csr_array, features: csr_array) -> csr_array:
    """By inverse document frequency."""
    texts = np.bincount((held @ features).indices, minlength=features.shape[1])
    rarity = np.log((1 + held.shape[0]) / (1 + texts)) + 1
    features.data *= rarity[features.indices]
    return features * _scale(held, features.power(2).sum(axis=1), 1)


def _scale(held: csr_array, sizes: np.ndarray, share: float) -> np.float32:
    """The factor that gives a kind of features its share of an average text's size."""
    return np.float32(np.sqrt(_SIZE * share / max((held @ sizes).mean(), 1e-6)))
