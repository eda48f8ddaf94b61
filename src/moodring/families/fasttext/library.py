"""Handing a vocabulary and its vectors to the fastText library, which reads them only from its own format."""

import struct
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import fasttext
import numpy as np

from moodring.families.words import lines_of
from moodring.text.texts import Texts

_MAGIC, _VERSION = 793712314, 12
_SOFTMAX, _SUPERVISED = 3, 3
_WORD, _LABEL = 0, 1


class Ngrams(NamedTuple):
    words: int  # word n-grams of every size up to this
    shortest: int  # character n-grams, or 0 for none
    longest: int
    buckets: int  # the rows that all n-grams are hashed into


def lines_for(texts: Texts) -> list[bytes]:
    """Each with its newline. fastText would stop reading at `</s>`."""
    return lines_of(texts).replace(b"</s>", b"</ s>").splitlines(keepends=True)


def sentence_vectors(model: Any, lines: list[bytes], dimensions: int) -> np.ndarray:
    """As `get_sentence_vector`, without its new buffers for every line."""
    vector, made = fasttext.FastText.fasttext.Vector(dimensions), bytearray()
    view, write = memoryview(vector), model.f.getSentenceVector
    for line in lines:
        write(vector, line)
        made += view
    return np.frombuffer(made, np.float32).reshape(-1, dimensions)


def encoder(vocabulary: list[str], ngrams: Ngrams, vectors: np.ndarray) -> Any:
    """A fastText model whose sentence vector is the mean of a line's rows of `vectors`."""
    entries = [*((word, _WORD) for word in vocabulary), ("__label__", _LABEL)]
    dimensions = vectors.shape[1]
    # In fastText's order. The ones, and the last two, are read only in training.
    arguments = dimensions, 1, 1, 1, 1, ngrams.words, _SOFTMAX, _SUPERVISED, ngrams.buckets
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.bin"
        with path.open("wb") as file:
            file.write(
                struct.pack("=14id", _MAGIC, _VERSION, *arguments, ngrams.shortest, ngrams.longest, 1, 1)
            )
            file.write(
                struct.pack("=3i2q", len(entries), len(vocabulary), 1, len(entries), -1)
            )  # -1: not pruned
            file.writelines(word.encode() + struct.pack("=xqb", 1, kind) for word, kind in entries)
            for matrix in (vectors, np.zeros((1, dimensions))):
                file.write(struct.pack("=?2q", False, *matrix.shape))  # not quantised
                file.write(np.ascontiguousarray(matrix, np.float32).data)
        return fasttext.load_model(str(path))
