"""Sharing one call to the model among the small requests that come in one turn of the event loop."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from moodring.model.model import Model

_SMALL_BYTES = 2048  # the fast family answers these sooner than a thread would wake


def most_on_loop(model: Model) -> int:
    """The size of the largest body that may be answered on the event loop."""
    return _SMALL_BYTES if model.family == "fast" else 0


@dataclass(slots=True)
class _Round:
    texts: list[Any]
    results: list[Any] | None = None


class Rounds:
    """A call to the model costs far more than one more text in it. No request waits for others."""

    def __init__(self, answer: Callable[..., list[Any]]) -> None:
        """`answer(texts, *asked)` gives a result for each text."""
        self._answer = answer
        self._open: dict[tuple[Hashable, ...], _Round] = {}

    async def __call__(self, texts: list[Any], *asked: Hashable) -> list[Any]:
        if (shared := self._open.get(asked)) is None:
            shared = self._open[asked] = _Round([])
        start = len(shared.texts)
        shared.texts += texts
        await asyncio.sleep(0)
        if shared.results is None:
            if self._open.get(asked) is shared:
                del self._open[asked]
            shared.results = self._answer(shared.texts, *asked)
        return shared.results[start : start + len(texts)]
