"""Choosing where a request is scored, so that a large one never holds up the small."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.types import Receive, Scope

from moodring.engine.threads import thread_count
from moodring.model.model import Model
from moodring.serve.answers import predictions
from moodring.serve.bodies import read_json
from moodring.serve.metrics import Metrics

_SMALL_BYTES = 2048  # the fast family answers these sooner than a thread would wake
_LARGE_BYTES = 32_768


class Predictor:
    def __init__(self, model: Model, metrics: Metrics) -> None:
        self._model, self._metrics = model, metrics
        self._at_once = _SMALL_BYTES if model.family == "fast" else 0
        self._for_large = ThreadPoolExecutor(thread_count(None))

    async def __call__(self, scope: Scope, receive: Receive) -> bytes:
        body = await read_json(scope, receive)
        if len(body) <= self._at_once:
            response, texts = predictions(self._model, body)
        else:
            pool = self._for_large if len(body) > _LARGE_BYTES else None
            response, texts = await asyncio.get_running_loop().run_in_executor(
                pool, predictions, self._model, body
            )
        self._metrics.texts.inc(texts)
        return response
