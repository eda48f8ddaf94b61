"""What every request passes through: the access checks, the metrics, and errors as JSON."""

import logging
import traceback
from collections.abc import Awaitable, Callable, Collection
from time import perf_counter

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moodring.errors import MoodringError
from moodring.serve import access
from moodring.serve.answers import as_json
from moodring.serve.limits import Refusal
from moodring.serve.metrics import Metrics
from moodring.serve.schema import Problem
from moodring.serve.settings import Settings

PREDICT = "/v1/predict"
_log = logging.getLogger("uvicorn.error")


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        predict: Callable[[Scope, Receive], Awaitable[bytes]],
        paths: Collection[str],
        public: Collection[str],
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        """`predict` is called from here, since FastAPI takes longer to route than the model to answer."""
        self._app, self._predict, self._paths, self._public = app, predict, paths, public
        self._settings, self._metrics = settings, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, path, status = perf_counter(), scope["path"], 0

        async def watched(message: Message) -> None:
            nonlocal status
            status = status or message["status"]
            await send(message)

        try:
            self._admit(scope)
            if path == PREDICT and scope["method"] == "POST":
                await _send_json(watched, await self._predict(scope, receive))
            else:
                await self._app(scope, receive, watched)
        except Exception as error:
            if not isinstance(error, MoodringError):
                _log_failure(error)
            if not status:
                await problem(error)(scope, receive, watched)
        # Only known paths are named, so that a client can neither write into the metrics nor make them grow.
        self._metrics.seconds(path if path in self._paths else "other", status).observe(
            perf_counter() - start
        )
        return None

    def _admit(self, scope: Scope) -> None:
        if self._settings.local_only:
            access.check_site(scope)
        if scope["path"] not in self._public:
            access.check_key(scope, self._settings)


def problem(error: Exception) -> Response:
    if isinstance(error, MoodringError):
        status, detail = error.status if isinstance(error, Refusal) else 422, str(error)
    else:
        status, detail = 500, "the server failed: its log says where"
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}.get(status)
    return Response(as_json(Problem(detail)), status, headers, "application/json")


def _log_failure(error: Exception) -> None:
    """An exception's own words may quote a message, so they are left out."""
    _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


async def _send_json(send: Send, body: bytes) -> None:
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})
