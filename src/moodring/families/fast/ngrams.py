"""A linear model on a text's tokens and pairs of tokens, whose logits are added to the network's.

What a token's character n-grams and its meaning say is summed into its row beforehand.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import direct, int64, kernel, step
from moodring.compiled.lanes import convert, fill, item, load, multiply_add, store
from moodring.text.lookup import ABSENT, PADDING, build_slots, find
from moodring.text.tokeniser import Tokens

_LANES = 16
_ID_BYTES = 4


class NgramWeights(NamedTuple):
    """A term is a token, or a pair. Pairs are numbered after the tokens."""

    pairing: np.ndarray  # bool [tokens]: whether it is part of pairs. They reach across the others
    pairs: np.ndarray  # int32 [pairs, 2]
    sizes: np.ndarray  # [terms]: a text's sum is divided by the root of 1 and its terms' sizes
    weights: np.ndarray  # int8 [terms, outputs]
    scales: np.ndarray  # [terms]
    biases: np.ndarray  # [outputs]

    def fit_together(self, tokens: int, outputs: int) -> bool:
        """The kernel checks no bounds, so shapes are checked before it sees them."""
        terms = tokens + len(self.pairs)
        shapes = [(tokens,), (len(self.pairs), 2), (terms,), (terms, outputs), (terms,), (outputs,)]
        return [array.shape for array in self] == shapes

    def with_tokens(self, count: int) -> "NgramWeights":
        """For a vocabulary with so many more entries, which say nothing here."""
        places = [len(self.pairing)] * count
        names = ("pairing", "sizes", "weights", "scales")
        return self._replace(**{name: np.insert(getattr(self, name), places, 0, axis=0) for name in names})

    def scaled(self, factor: float) -> "NgramWeights":
        return self._replace(scales=self.scales * np.float32(factor), biases=self.biases * np.float32(factor))


class TermFinder:
    def __init__(self, pairing: np.ndarray, pairs: np.ndarray) -> None:
        self.terms = len(pairing) + len(pairs)
        keys = [pair.tobytes() for pair in pairs.astype(np.int32)]
        slots = build_slots(keys, np.zeros(len(keys)), np.arange(len(pairing), self.terms))
        self._find = partial(direct(_find_terms), (pairing != 0).view(np.uint8), slots)

    def __call__(self, tokens: Tokens) -> Tokens:
        """Each text's terms, each once."""
        ids, bounds = tokens
        found, ends = np.empty(2 * len(ids) + 1, np.int32), np.empty(len(bounds), np.int64)
        paired = np.empty(len(ids) + PADDING, np.int32)
        seen = np.zeros(self.terms, np.uint8)
        return Tokens(
            found[: self._find(ids, bounds, paired, paired.view(np.uint8), seen, found, ends)], ends
        )


class Ngrams:
    def __init__(self, weights: NgramWeights) -> None:
        self.weights, self._finder = weights, TermFinder(weights.pairing, weights.pairs)
        # A row is read a whole vector at a time, and so runs on into the next.
        table, biases = np.pad(weights.weights.ravel(), (0, _LANES)), np.pad(weights.biases, (0, _LANES))
        terms = np.column_stack([weights.scales, weights.sizes]).astype(np.float32)
        self._add = partial(direct(_add), table.astype(np.int8), terms, biases.astype(np.float32))

    def add_to(self, logits: np.ndarray, tokens: Tokens) -> None:
        """`logits` is as the engine gives it: contiguous, and some whole number of vectors wide."""
        self._add(len(self.weights.biases), *self._finder(tokens), logits)


@step
def _note(term: int, seen: np.ndarray, found: np.ndarray, count: int) -> int:
    found[count] = term
    count += item(seen, term) == 0
    seen[term] = 1
    return count


@kernel
def _find_terms(
    pairing: np.ndarray,
    slots: np.ndarray,
    ids: np.ndarray,
    bounds: np.ndarray,
    paired: np.ndarray,
    paired_bytes: np.ndarray,
    seen: np.ndarray,
    found: np.ndarray,
    ends: np.ndarray,
) -> int:
    count = ends[0] = int64(0)
    for text in range(len(bounds) - 1):
        words = int64(0)
        for at in range(bounds[text], bounds[text + 1]):
            paired[words] = token = int64(item(ids, at))
            words += item(pairing, token) != 0
            count = _note(token, seen, found, count)
        for at in range(words - 1):
            pair = find(slots, paired_bytes, at * _ID_BYTES, (at + 2) * _ID_BYTES, int64(0))
            # Noting a term again changes nothing, and spares a branch that cannot be predicted.
            count = _note(int64(item(paired, at)) if pair == ABSENT else pair, seen, found, count)
        for at in range(ends[text], count):
            seen[item(found, at)] = 0
        ends[text + 1] = count
    return count


@kernel
def _add(
    table: np.ndarray,
    terms: np.ndarray,
    biases: np.ndarray,
    outputs: int,
    found: np.ndarray,
    ends: np.ndarray,
    logits: np.ndarray,
) -> None:
    width = logits.shape[1]
    for text in range(len(ends) - 1):
        for column in range(0, min(outputs, width), _LANES):
            summed, size = fill(np.float32(0), _LANES), np.float32(1)
            for at in range(ends[text], ends[text + 1]):
                term = int64(item(found, at))
                row = convert(load(table, term * outputs + column, _LANES), np.float32)
                summed = multiply_add(row, item(terms, 2 * term), summed)
                size += item(terms, 2 * term + 1)
            own = multiply_add(summed, np.float32(1) / np.sqrt(size), load(biases, column, _LANES))
            store(logits, text * width + column, load(logits, text * width + column, _LANES) + own)
