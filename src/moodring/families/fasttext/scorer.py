"""Texts to logits, through fastText's mean of word and n-gram vectors."""

from typing import Any, ClassVar, Self

import numpy as np

from moodring.engine.dense import Linear
from moodring.families.fasttext.library import Ngrams, encoder, lines_for, sentence_vectors
from moodring.families.words import packed, unpacked
from moodring.text.texts import Texts


class FastTextScorer:
    family: ClassVar[str] = "fasttext"

    def __init__(
        self, vocabulary: list[str], ngrams: Ngrams, vectors: np.ndarray, output: np.ndarray
    ) -> None:
        """`vectors` is `[words + buckets, dimensions]`, and `output` is `[labels, dimensions]`."""
        self.vocabulary, self.ngrams, self.output = vocabulary, ngrams, output
        self._encoder = encoder(vocabulary, ngrams, vectors)
        self._output = Linear(output)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self._output(sentence_vectors(self._encoder, lines_for(texts), self._output.inputs))

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        tensors = {"vectors": self._encoder.get_input_matrix(), "output": self.output}
        return {"ngrams": self.ngrams._asdict()}, {"vocabulary": packed(self.vocabulary), **tensors}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        """The library trusts what it is given, and would crash on parts that do not fit."""
        vocabulary, vectors, output = unpacked(tensors["vocabulary"]), tensors["vectors"], tensors["output"]
        ngrams = Ngrams(**{name: int(value) for name, value in settings["ngrams"].items()})
        if len(vectors) != len(vocabulary) + ngrams.buckets or output.shape != (outputs, *vectors.shape[1:]):
            raise ValueError("the tensors' shapes do not match")
        hashes = ngrams.words > 1 or ngrams.longest > 0
        if min(ngrams) < 0 or max(ngrams) >= 2**31 or (hashes and not ngrams.buckets):
            raise ValueError("the n-gram settings are out of range")
        if any("\0" in word for word in vocabulary):
            raise ValueError("a word holds the character that ends one")
        return cls(vocabulary, ngrams, vectors, output)
