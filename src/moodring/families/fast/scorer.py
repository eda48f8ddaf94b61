"""Texts to logits, through the tokeniser and the table kernel."""

from copy import copy
from typing import Any, ClassVar, Self

import numpy as np

from moodring.engine.evidence import Evidence, Rules
from moodring.engine.kernel import Engine
from moodring.engine.language import LanguageCheck
from moodring.engine.pool import LONGEST_WINDOW
from moodring.engine.statuses import screen_tokens
from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing
from moodring.families.fast.adaptation import Adaptation
from moodring.families.fast.ngrams import Ngrams, NgramWeights
from moodring.text.characters import FIRST_VERSION
from moodring.text.texts import Texts
from moodring.text.tokeniser import Tokens, Vocabulary

_NO_ODDS = np.empty(0, np.int8)


class FastScorer:
    family: ClassVar[str] = "fast"

    def __init__(
        self,
        vocabulary: Vocabulary,
        weights: Weights,
        windowing: Windowing,
        language: LanguageCheck | None = None,
        ngrams: NgramWeights | None = None,
    ) -> None:
        if language is not None and len(language.evidence.tokens) != len(vocabulary):
            raise ValueError("the language check does not fit the vocabulary")
        if ngrams is not None and not ngrams.fit_together(len(vocabulary), len(weights.head_biases)):
            raise ValueError("the n-grams do not fit the network")
        self.vocabulary, self.weights, self.windowing = vocabulary, weights, windowing
        self.language = language
        self.engine = Engine(weights, windowing)
        self.ngrams = None if ngrams is None else Ngrams(ngrams)
        self.adaptation: Adaptation | None = None

    def adapted(self, adaptation: Adaptation | None) -> Self:
        """The same network under this adaptation, in place of any that it has."""
        scorer = copy(self)
        scorer.adaptation = adaptation
        return scorer

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self._logits(self.vocabulary.encode(texts), outputs)

    def read(self, texts: Texts, outputs: int, check_language: bool) -> tuple[np.ndarray, np.ndarray]:
        if check_language and self.language is not None:
            statuses, tokens = self.language.read(texts, self.vocabulary)
        else:
            statuses, tokens = np.zeros(texts.rows, np.int32), self.vocabulary.encode(texts)
            screen_tokens(*tokens, _NO_ODDS, statuses)
        return statuses, self._logits(tokens, outputs)

    def _logits(self, tokens: Tokens, outputs: int) -> np.ndarray:
        logits = self._unadapted(tokens, outputs)
        if self.adaptation is not None:
            self.adaptation.apply(tokens, logits, lambda _, others: self._unadapted(others, outputs))
        return logits

    def _unadapted(self, tokens: Tokens, outputs: int) -> np.ndarray:
        logits = self.engine.logits(tokens, outputs)
        if self.ngrams is not None:
            self.ngrams.add_to(logits, tokens)
        return logits

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        entries = np.frombuffer("\n".join(self.vocabulary.entries).encode(), np.uint8)
        settings: dict[str, Any] = {
            "tokeniser": self.vocabulary.version,
            "windowing": self.windowing._asdict(),
        }
        tensors = {"vocabulary": entries, **self.weights._asdict()}
        if self.language is not None:
            settings["language"] = self.language.rules._asdict()
            tensors |= {f"language.{name}": array for name, array in self.language.evidence._asdict().items()}
        if self.ngrams is not None:
            settings["ngrams"] = True
            tensors |= {f"ngrams.{name}": array for name, array in self.ngrams.weights._asdict().items()}
        return settings, tensors | (self.adaptation.export() if self.adaptation else {})

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        entries = [entry for entry in tensors["vocabulary"].tobytes().decode().split("\n") if entry]
        vocabulary = Vocabulary(entries, settings.get("tokeniser", FIRST_VERSION))
        weights = Weights(*(tensors[name] for name in Weights._fields))
        windowing = Windowing(**{name: int(value) for name, value in settings["windowing"].items()})
        if not weights.fit_together(len(vocabulary), outputs):
            raise ValueError("the tensors' shapes do not match")
        if not 0 <= windowing.overlap < windowing.size <= LONGEST_WINDOW:
            raise ValueError("the windows are out of range")
        language = None
        if "language" in settings:
            evidence = Evidence(*(tensors[f"language.{name}"] for name in Evidence._fields))
            language = LanguageCheck(evidence, Rules(**settings["language"]))
        ngrams = None
        if "ngrams" in settings:
            ngrams = NgramWeights(*(tensors[f"ngrams.{name}"] for name in NgramWeights._fields))
        scorer = cls(vocabulary, weights, windowing, language, ngrams)
        return scorer.adapted(Adaptation.restore(tensors, vocabulary))
