"""What a model needs from a scorer that asks a slow model about some texts."""

from collections.abc import Callable, Collection, Iterable, Sized
from typing import Any, Protocol, runtime_checkable

import numpy as np

from moodring.model.inputs import Chunk, chunks
from moodring.model.scorer import Scorer
from moodring.progress import progress_bar
from moodring.text.texts import Texts

_FEW_TEXTS = 200  # they are answered before anyone looks for a progress bar


@runtime_checkable
class Cascade(Protocol):
    def cascade(
        self,
        texts: Texts,
        outputs: int,
        check_language: bool,
        threads: int,
        advance: Callable[[float], None] | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Statuses and logits, as from `Reader.read`. `advance` gets each finished share of the work."""

    def narrowed(self, tasks: Collection[str], text: str | None = None) -> Scorer:
        """The cheapest scorer that gives the same answers for these tasks.

        Given a text, it treats every text as it would that one, so that variants of it can be compared.
        """


def in_turn(
    answer: Callable[[Chunk, Callable[[float], None] | None], Any], texts: Iterable[Any]
) -> list[Any]:
    """Answer one chunk at a time, since a cascade shares each among its threads, and show the progress."""
    total = len(texts) if isinstance(texts, Sized) else None
    if total is not None and total <= _FEW_TEXTS:
        return [answer(chunk, None) for chunk in chunks(texts)]
    with progress_bar("Reading carefully", total) as advance:

        def watched(chunk: Chunk) -> Any:
            shares: list[float] = []

            def note(share: float) -> None:
                shares.append(share)
                advance(share * chunk.texts.rows)

            result = answer(chunk, note)
            note(1 - sum(shares))
            return result

        return [watched(chunk) for chunk in chunks(texts)]
