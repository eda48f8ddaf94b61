"""Counting a corpus's words, as the tokeniser finds them."""

from collections import Counter

import numpy as np

from moodring.compiled.jit import kernel
from moodring.text.characters import MOST_GROWTH
from moodring.text.normalise import Alphabet, Normal
from moodring.text.texts import Texts
from moodring.text.tokeniser import read_words, workspace
from moodring.text.words import MENTION


def count_words(texts: Texts) -> Counter[str]:
    """Words in normal form, without mentions and links."""
    counts: Counter[str] = Counter()
    for part in texts.parts(1 << 20):
        spelled = np.empty(2 * MOST_GROWTH * (part.offsets[-1] - part.offsets[0]), np.uint8)
        size = _spell(part.data, part.offsets, *workspace(part), spelled)
        counts.update(spelled[:size].tobytes().decode().split(" ")[:-1])
    return counts


@kernel
def _spell(
    data: np.ndarray,
    offsets: np.ndarray,
    letters: Alphabet,
    normal: Normal,
    words: np.ndarray,
    spelled: np.ndarray,
) -> int:
    size = 0
    for row in range(len(offsets) - 1):
        for index in range(read_words(data, offsets[row], offsets[row + 1], letters, normal, words)):
            if words[index, 2] < MENTION:
                for at in range(words[index, 0], words[index, 1]):
                    spelled[size] = normal.text[at]
                    size += 1
                spelled[size] = ord(" ")
                size += 1
    return size
