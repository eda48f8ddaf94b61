"""A stand-in for the sentence encoder of `find_topics`, so that tests download nothing."""

import numpy as np
from sklearn.preprocessing import normalize

from moodring.families.fast.meanings import meanings
from moodring.text.tokeniser import Vocabulary
from moodring.workflows.topics import finding
from moodring.workflows.topics.sample import words_of


def install(patch) -> None:
    patch.setattr(finding, "Encoder", lambda: _encode)


def _encode(texts, report=None):
    """The sum of the words' vectors."""
    words = sorted({word for text in texts for word in words_of(text)})
    vectors = dict(zip(words, meanings(Vocabulary(words))[-len(words) :], strict=True))
    nothing = np.zeros_like(vectors[words[0]])
    return normalize([sum(map(vectors.get, words_of(text)), nothing) for text in texts])
