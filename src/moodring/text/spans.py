"""Where a text's words lie in the user's own string."""

import numpy as np

from moodring.compiled.jit import direct, int64, kernel, step
from moodring.compiled.lanes import item
from moodring.text.normalise import Normal
from moodring.text.texts import Texts
from moodring.text.tokeniser import read_words, workspace

_read_words = direct(read_words)


def word_spans(text: str) -> list[list[int]]:
    """Each word's start and end."""
    texts = Texts.of(text)
    letters, normal, words = workspace(texts)
    found = words[: _read_words(texts.data, 0, texts.longest, letters, normal, words)]
    _trace(texts.data, normal, found)
    return found[:, :2].tolist()


@step
def _characters(data: np.ndarray, start: int, end: int) -> int:
    count = int64(0)
    for at in range(start, end):
        count += item(data, at) & 0xC0 != 0x80
    return count


@direct
@kernel
def _trace(data: np.ndarray, normal: Normal, words: np.ndarray) -> None:
    """Turn the words' positions in normal form into those of characters in `data`."""
    byte = character = int64(0)
    for index in range(len(words)):
        start, after = int64(item(normal.origins, words[index, 0])), int64(words[index, 1])
        # A word ends where the next character starts, which may be later than the next byte of normal form.
        while item(normal.origins, after) == item(normal.origins, after - 1):
            after += 1
        byte, character = start, character + _characters(data, byte, start)
        words[index, 0] = character
        words[index, 1] = character + _characters(data, start, int64(item(normal.origins, after)))
