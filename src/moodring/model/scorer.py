"""What a model needs from any family."""

from typing import Any, ClassVar, Protocol, Self, runtime_checkable

import numpy as np

from moodring.text.texts import Texts


class Scorer(Protocol):
    family: ClassVar[str]

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        """float32 `[texts, at least outputs]`, every task's labels side by side.

        It is called from many threads at once, also with blank texts, and a row depends on its text alone.
        """

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """Settings that JSON can hold, and tensors."""

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        """The reverse of `export`. Raises `KeyError`, `TypeError` or `ValueError` if the parts do not fit."""


@runtime_checkable
class Reader(Protocol):
    """A scorer that finds out, in the pass that gives the logits, which texts it cannot answer."""

    def read(self, texts: Texts, outputs: int, check_language: bool) -> tuple[np.ndarray, np.ndarray]:
        """Each text's status, in int32, and the logits."""


@runtime_checkable
class Spreader(Protocol):
    """A scorer so slow that threads should share even one chunk."""

    def spread(self, texts: Texts, threads: int) -> np.ndarray:
        """The logits. Calls at the same time share the threads, and do not multiply them."""
