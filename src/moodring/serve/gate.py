"""What every request passes through: the access checks, the metrics, and errors as JSON."""

import logging
import traceback
from collections.abc import Awaitable, Callable, Collection, Mapping
from time import perf_counter

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moodring.errors import MoodringError
from moodring.serve import access
from moodring.serve.answers import as_json
from moodring.serve.limits import Refusal
from moodring.serve.metrics import Metrics
from moodring.serve.perspective import errors, routes
from moodring.serve.schema import Problem
from moodring.serve.settings import Settings

Answerer = Callable[[Scope, Receive], Awaitable[bytes]]
_HEADERS = {
    401: {"WWW-Authenticate": 'Bearer realm="moodring"'},  # httplib2 cannot parse it without a realm
    408: {"Connection": "close"},
    503: {"Retry-After": "5"},
}
_log = logging.getLogger("uvicorn.error")


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        direct: Mapping[str, Answerer],
        paths: Collection[str],
        public: Collection[str],
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        """`direct` answers POSTs by path, since FastAPI takes longer to route than the model to answer."""
        self._app, self._direct, self._paths, self._public = app, direct, paths, public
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
            if path in self._direct and scope["method"] == "POST":
                await _send_json(watched, await self._direct[path](scope, receive))
            else:
                await self._app(scope, receive, watched)
        except Exception as error:
            if not isinstance(error, MoodringError):
                _log_failure(error)
            if not status:
                await problem(path, error)(scope, receive, watched)
        # Only known paths are named, so that a client can neither write into the metrics nor make them grow.
        self._metrics.seconds(path if path in self._paths else "other", status).observe(
            perf_counter() - start
        )
        return None

    def _admit(self, scope: Scope) -> None:
        if self._settings.local_only:
            access.check_site(scope, self._settings)
        if self._settings.key is None or scope["path"] in self._public:
            return
        if scope["path"].startswith(routes.PREFIXES):
            access.check_googles_key(scope, scope["query_string"], self._settings)
        else:
            access.check_key(scope, self._settings)


def problem(path: str, error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, MoodringError):
        refusal = Refusal(422, str(error))
    else:
        refusal = Refusal(500, "the server failed: its log says where")
    body = errors.envelope(refusal) if path.startswith(routes.PREFIXES) else Problem(str(refusal))
    return Response(as_json(body), refusal.status, _HEADERS.get(refusal.status), "application/json")


def _log_failure(error: Exception) -> None:
    """An exception's own words may quote a message, so they are left out."""
    _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


async def _send_json(send: Send, body: bytes) -> None:
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})
