"""Choosing how a request is scored: small ones together and at once, large ones aside on threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec
from starlette.types import Receive, Scope

from moodring.engine.threads import thread_count
from moodring.model.model import Model
from moodring.serve.answers import predictions, results
from moodring.serve.bodies import parsed, read_json
from moodring.serve.metrics import Metrics
from moodring.serve.rounds import Rounds, most_on_loop
from moodring.serve.schema import PredictRequest

_LARGE_BYTES = 32_768  # these have threads of their own, so that no other request queues behind them


class Predictor:
    def __init__(self, model: Model, metrics: Metrics) -> None:
        self._model, self._metrics = model, metrics
        self._small = most_on_loop(model)
        self._for_large = ThreadPoolExecutor(thread_count(None))
        self._with_others = Rounds(partial(results, model))

    async def __call__(self, scope: Scope, receive: Receive) -> bytes:
        body = await read_json(scope, receive)
        if len(body) <= self._small:
            request = parsed(body, PredictRequest)
            rows = await self._with_others(
                request.texts, request.tasks, request.scores, request.check_language
            )
            response, texts = msgspec.json.encode({"results": rows}), len(rows)
        else:
            pool, loop = self._for_large if len(body) > _LARGE_BYTES else None, asyncio.get_running_loop()
            response, texts = await loop.run_in_executor(pool, predictions, self._model, body)
        self._metrics.texts.inc(texts)
        return response
