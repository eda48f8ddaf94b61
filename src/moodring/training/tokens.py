"""Picking and joining rows of token ids."""

from collections.abc import Sequence

import numpy as np

from moodring.text.texts import Texts
from moodring.text.tokeniser import Tokens, Vocabulary

_TEXTS_AT_ONCE = 20_000  # bounds the memory that encoding needs


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Every `range(start, end)`, one after another."""
    sizes = ends - starts
    return np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)


def from_sizes(ids: np.ndarray, sizes: np.ndarray) -> Tokens:
    return Tokens(ids, np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64))


def pick(tokens: Tokens, rows: np.ndarray) -> Tokens:
    starts, ends = tokens.bounds[rows], tokens.bounds[rows + 1]
    return from_sizes(tokens.ids[ranges(starts, ends)], ends - starts)


def stack(parts: Sequence[Tokens]) -> Tokens:
    sizes = np.concatenate([np.diff(part.bounds) for part in parts])
    return from_sizes(np.concatenate([part.ids for part in parts]), sizes)


def thin(tokens: Tokens, rate: float, random: np.random.Generator) -> Tokens:
    """Leave out tokens at random."""
    kept = random.random(len(tokens.ids)) >= rate
    return Tokens(tokens.ids[kept], np.concatenate([[0], kept.cumsum()])[tokens.bounds])


def loop_some(tokens: Tokens, share: float, longest: int, random: np.random.Generator) -> Tokens:
    """Repeat a share of the texts to `longest` tokens, starting anywhere, as a window of a long text may."""
    starts, sizes = tokens.bounds[:-1], np.diff(tokens.bounds)
    looped = (random.random(len(sizes)) < share) & (sizes > 0) & (sizes < longest)
    lengths, shifts = np.where(looped, longest, sizes), random.integers(longest, size=len(sizes)) * looped
    within = ranges(shifts, shifts + lengths) % np.repeat(sizes, lengths)
    return from_sizes(tokens.ids[np.repeat(starts, lengths) + within], lengths)


def encode(vocabulary: Vocabulary, texts: Sequence[str]) -> Tokens:
    starts = range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
    parts = (vocabulary.encode(Texts.from_strings(texts[start : start + _TEXTS_AT_ONCE])) for start in starts)
    return stack([Tokens(part.ids.copy(), part.bounds) for part in parts])
