"""What `moodring.adapt` lays over a network's logits: word lists, and weights learned from corrections."""

from typing import NamedTuple, Self

import numpy as np

from moodring.families.fast.adaptation.corrections import Corrections
from moodring.families.fast.adaptation.word_lists import Rescore, WordLists
from moodring.text.tokeniser import Tokens, Vocabulary


class Adaptation(NamedTuple):
    words: WordLists | None = None
    corrections: Corrections | None = None

    def apply(self, tokens: Tokens, logits: np.ndarray, rescore: Rescore) -> None:
        """Change `logits` in place. Outputs beyond their width are left out."""
        if self.words is not None:
            self.words.apply(tokens, logits, rescore)
        if self.corrections is not None:
            self.corrections.add(tokens, logits)

    def export(self) -> dict[str, np.ndarray]:
        parts = {name: part.export() for name, part in self._asdict().items() if part is not None}
        return {f"{part}.{name}": each for part, own in parts.items() for name, each in own.items()}

    @classmethod
    def restore(cls, tensors: dict[str, np.ndarray], vocabulary: Vocabulary) -> Self | None:
        """None for a model that was never adapted."""
        words, corrections = (
            {name.partition(".")[2]: each for name, each in tensors.items() if name.startswith(f"{part}.")}
            for part in cls._fields
        )
        if not words and not corrections:
            return None
        return cls(
            WordLists.restore(vocabulary, **words) if words else None,
            Corrections(len(vocabulary), **corrections) if corrections else None,
        )
