"""Messages as rows of tf-idf."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from moodring.families.svm.terms import Terms

_TOKENS_KEPT = 1 << 16


class Features:
    """tf = count / the message's length in tokens, and idf = log(messages / those that have the term)."""

    def __init__(self, terms: Terms, vocabulary: Iterable[str], idf: np.ndarray, normalise: bool) -> None:
        self.terms, self.idf, self.normalise = terms, idf, normalise
        self.columns = {term: column for column, term in enumerate(vocabulary)}

    @classmethod
    def from_frequencies(
        cls, terms: Terms, frequencies: Mapping[str, int], messages: int, min_df: int, normalise: bool
    ) -> Self:
        """Columns are in the terms' sorted order, however the frequencies were counted."""
        vocabulary = sorted(term for term, frequency in frequencies.items() if frequency >= min_df)
        idf = np.log(messages / np.array([frequencies[term] for term in vocabulary], float))
        return cls(terms, vocabulary, idf.astype(np.float32), normalise)

    def matrix(self, texts: Iterable[str]) -> csr_array:
        """float64 `[texts, terms]`. With `normalise`, each row has length 1."""
        matrix, lengths = self._counts(texts)
        matrix.data *= self.idf[matrix.indices]
        sizes = np.diff(matrix.indptr)
        if self.normalise:
            lengths = np.sqrt(
                np.bincount(np.repeat(np.arange(len(sizes)), sizes), matrix.data**2, len(sizes))
            )
        matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), sizes)
        return matrix

    def _counts(self, texts: Iterable[str]) -> tuple[csr_array, np.ndarray]:
        found, ends, lengths = array("i"), [0], []
        of_token = lru_cache(_TOKENS_KEPT)(lambda token: self._known([token, *self.terms.within(token)]))
        for tokens in self.terms.tokens_of(texts):
            found.frombytes(b"".join([*map(of_token, tokens), self._known(self.terms.across(tokens))]))
            ends.append(len(found))
            lengths.append(len(tokens))
        parts = np.ones(len(found)), np.asarray(found), np.array(ends, np.int32)  # LIBLINEAR wants 32 bits
        counts = csr_array(parts, (len(lengths), len(self.idf)))
        counts.sum_duplicates()
        return counts, np.array(lengths)

    def _known(self, terms: Iterable[str]) -> array:
        """The columns of those that have one."""
        return array("i", [column for column in map(self.columns.get, terms) if column is not None])


def document_frequencies(terms: Terms, texts: Iterable[str]) -> Counter[str]:
    frequencies: Counter[str] = Counter()
    for tokens in terms.tokens_of(texts):
        frequencies.update(set(terms.of(tokens)))
    return frequencies
