"""Texts to each label's distance from its separating plane."""

from typing import Any, ClassVar, Self

import numpy as np

from moodring.families.svm.features import Features
from moodring.families.svm.terms import Terms
from moodring.families.words import packed, unpacked
from moodring.text.texts import Texts


class SvmScorer:
    family: ClassVar[str] = "svm"

    def __init__(self, features: Features, weights: np.ndarray, biases: np.ndarray) -> None:
        self.features, self.biases = features, biases
        self.weights = weights  # float32 [terms, labels]

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self.features.matrix(texts.strings()).astype(np.float32) @ self.weights + self.biases

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        features = self.features
        settings = {"terms": features.terms._asdict(), "normalise": features.normalise}
        tensors = {"vocabulary": packed(features.columns), "idf": features.idf}
        return settings, {**tensors, "weights": self.weights, "biases": self.biases}

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        vocabulary = unpacked(tensors["vocabulary"])
        idf, weights, biases = tensors["idf"], tensors["weights"], tensors["biases"]
        if (idf.shape, weights.shape, biases.shape) != ((len(vocabulary),), (len(idf), outputs), (outputs,)):
            raise ValueError("the tensors' shapes do not match")
        return cls(
            Features(Terms(**settings["terms"]), vocabulary, idf, settings["normalise"]), weights, biases
        )
