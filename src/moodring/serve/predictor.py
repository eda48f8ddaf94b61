"""Choosing how a request is scored: small ones together and at once, large ones aside on threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import msgspec
from starlette.types import Receive, Scope

from moodring.engine.threads import thread_count
from moodring.model.model import Model
from moodring.serve.answers import predictions, results
from moodring.serve.bodies import parsed, read_json
from moodring.serve.metrics import Metrics
from moodring.serve.schema import PredictRequest

_SMALL_BYTES = 2048  # the fast family answers these sooner than a thread would wake
_LARGE_BYTES = 32_768  # these have threads of their own, so that no other request queues behind them


@dataclass(slots=True)
class _Round:
    """The small requests that came in one turn of the event loop and ask the same of their texts."""

    request: PredictRequest
    results: list[Any] | None = None


class Predictor:
    def __init__(self, model: Model, metrics: Metrics) -> None:
        self._model, self._metrics = model, metrics
        self._small = _SMALL_BYTES if model.family == "fast" else 0
        self._for_large = ThreadPoolExecutor(thread_count(None))
        self._rounds: dict[tuple[Any, ...], _Round] = {}

    async def __call__(self, scope: Scope, receive: Receive) -> bytes:
        body = await read_json(scope, receive)
        if len(body) <= self._small:
            rows = await self._with_others(parsed(body, PredictRequest))
            response, texts = msgspec.json.encode({"results": rows}), len(rows)
        else:
            pool, loop = self._for_large if len(body) > _LARGE_BYTES else None, asyncio.get_running_loop()
            response, texts = await loop.run_in_executor(pool, predictions, self._model, body)
        self._metrics.texts.inc(texts)
        return response

    async def _with_others(self, request: PredictRequest) -> list[Any]:
        """A call to the model costs far more than one more text in it. No request waits for others."""
        asked = (
            None if request.tasks is None else tuple(request.tasks),
            request.scores,
            request.check_language,
        )
        start, count = 0, len(request.texts)
        if (shared := self._rounds.get(asked)) is None:
            shared = self._rounds[asked] = _Round(request)
        else:
            start = len(shared.request.texts)
            shared.request.texts.extend(request.texts)
        await asyncio.sleep(0)
        if shared.results is None:
            if self._rounds.get(asked) is shared:
                del self._rounds[asked]
            shared.results = results(self._model, shared.request)
        return shared.results[start : start + count]
