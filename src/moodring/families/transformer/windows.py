"""Texts as windows of a transformer's tokens, so that a long one is read whole."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from moodring.engine.windows import Windowing, cut_windows
from moodring.families.averaging import mean_per_text

LONGEST_WINDOW = 512
_OVERLAP = 8  # a window shares one part in this many with the next
_PROBE = "a"


class Windows(NamedTuple):
    rows: list[tuple[int, ...]]  # token ids, with the model's markers
    counts: np.ndarray  # [texts]: how many windows each has

    def mean_per_text(self, values: np.ndarray) -> np.ndarray:
        return mean_per_text(values, self.counts)


class Cutter:
    """`encode` gives a text's token ids, with or without markers. `tokens` bounds a window with them."""

    def __init__(self, encode: Callable[[str, bool], list[int]], tokens: int) -> None:
        self._encode = encode
        marked, bare = encode(_PROBE, True), encode(_PROBE, False)
        start = marked.index(bare[0])
        self._opening, self._closing = marked[:start], marked[start + len(bare) :]
        size = tokens - len(marked) + len(bare)
        if size < 1:
            raise ValueError("the windows have no room for a text")
        self._windowing = Windowing(size, size // _OVERLAP)

    def cut(self, texts: Iterable[str]) -> Windows:
        ids, bounds = [], [0]
        for text in texts:
            ids += self._encode(text, False)
            bounds.append(len(ids))
        cuts = np.empty((self._windowing.most(len(bounds) - 1, len(ids)), 3), np.int64)
        cuts = cuts[: cut_windows(np.array(bounds, np.int64), *self._windowing, cuts)]
        rows = [(*self._opening, *ids[start:end], *self._closing) or (0,) for start, end, _ in cuts.tolist()]
        return Windows(rows, np.bincount(cuts[:, 2]))


def cutter_of(tokeniser: Tokenizer, tokens: int) -> Cutter:
    """Also sets the tokeniser to leave lengths alone, and to read `</s>` in a text as plain characters."""
    tokeniser.no_padding()
    tokeniser.no_truncation()
    tokeniser.encode_special_tokens = True
    return Cutter(lambda text, marked: tokeniser.encode(text, add_special_tokens=marked).ids, tokens)
