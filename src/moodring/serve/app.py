"""The routes."""

import asyncio
from collections.abc import Mapping
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from moodring.errors import MoodringError
from moodring.model.model import Model
from moodring.serve import answers, limits, schema
from moodring.serve.bodies import read_json
from moodring.serve.gate import Answerer, Gate, problem
from moodring.serve.metrics import Metrics
from moodring.serve.perspective import routes as perspective
from moodring.serve.perspective.analyzer import Analyzer
from moodring.serve.perspective.discovery import ANALYZE
from moodring.serve.predictor import Predictor
from moodring.serve.schema import described
from moodring.serve.settings import Settings
from moodring.serve.uploads import Reporter

_JSON = "application/json"
_HEALTH = "/healthz"
_PREDICT = "/v1/predict"
_REPORT_OPTIONS = {
    **dict.fromkeys(("by", "author", "time", "every"), "string"),
    **dict.fromkeys(("column", "dates", "format", "encoding", "sheet", "array"), "string"),
    **dict.fromkeys(("header", "skip_bad", "check_language", "details"), "boolean"),
}
_PAGE = {
    "/": ("serve/page/index.html", "text/html"),
    "/page.js": ("serve/page/page.js", "text/javascript"),
    "/calls.js": ("serve/page/calls.js", "text/javascript"),
    "/cards.js": ("serve/page/cards.js", "text/javascript"),
    "/message.js": ("serve/page/message.js", "text/javascript"),
    "/upload.js": ("serve/page/upload.js", "text/javascript"),
    "/page.css": ("serve/page/page.css", "text/css"),
    "/theme.css": ("report/templates/theme.css", "text/css"),
}
# A report shown in the page falls under this policy too, and its styles are inline.
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self'; img-src data:; frame-src blob:; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(settings: Settings, model: Model | None = None) -> ASGIApp:
    """It returns once the model is warm. `model` is that of `settings`, if it is loaded already."""
    model = model or settings.load_model()
    answers.warm_up(model)
    metrics = Metrics()
    predictor, analyzer = Predictor(model, metrics), Analyzer(model, metrics)
    app = FastAPI(
        title="moodring",
        version=version("moodring"),
        docs_url=None,  # this page and the next load scripts from elsewhere
        redoc_url=None,
        telemetry={"logs": False},  # they could quote a message
    )
    for kind in (MoodringError, Exception):  # FastAPI raises the second again, for the gate to log
        app.add_exception_handler(kind, lambda request, error: problem(request.scope["path"], error))
    _add_model_routes(app, model, predictor)
    _add_report_route(app, Reporter(settings))
    perspective.add_routes(app, analyzer, settings)
    _add_operator_routes(app, metrics)
    for path, (file, media_type) in _PAGE.items():
        _add_page_file(app, path, files("moodring").joinpath(file).read_bytes(), media_type)
    _complete_description(app.openapi(), settings)
    direct: dict[str, Answerer] = {_PREDICT: predictor, ANALYZE: partial(perspective.analysis, analyzer)}
    public = {_HEALTH, *_PAGE, *perspective.PUBLIC}
    gate = Gate(app, direct, {*app.openapi()["paths"], *direct, *public}, public, settings, metrics)
    if not settings.origins:
        return gate
    return CORSMiddleware(
        gate, settings.origins, ("GET", "POST"), allow_headers=["*"], allow_private_network=True
    )


def _add_model_routes(app: FastAPI, model: Model, predictor: Predictor) -> None:
    description = answers.description(model)

    @app.post(_PREDICT, openapi_extra=described(schema.PredictRequest, schema.PredictResponse, 401, 413, 422))
    async def predict(request: Request) -> Response:
        """Each text's sentiment, emotion, abuse and emoji."""
        return Response(await predictor(request.scope, request.receive), media_type=_JSON)

    @app.post(
        "/v1/explain", openapi_extra=described(schema.ExplainRequest, schema.ExplainResponse, 401, 413, 422)
    )
    async def explain(request: Request) -> Response:
        """One task's answer, and each word's weight in it."""
        body = await read_json(request.scope, request.receive)
        return Response(await asyncio.to_thread(answers.explanation, model, body), media_type=_JSON)

    @app.get("/v1/model", openapi_extra=described(None, schema.ModelDescription, 401))
    async def describe_model() -> Response:
        """The model's tasks, labels and thresholds, and the server's limits."""
        return Response(description, media_type=_JSON)


def _add_report_route(app: FastAPI, reporter: Reporter) -> None:
    takes = {
        "requestBody": {"required": True, "content": {"application/octet-stream": {}}},
        "parameters": [
            {"name": name, "in": "query", "schema": {"type": kind}} for name, kind in _REPORT_OPTIONS.items()
        ],
    }

    @app.post(
        "/v1/report",
        response_class=HTMLResponse,
        openapi_extra=described(None, None, 401, 413, 422, 503) | takes,
    )
    async def report(request: Request, name: str = "upload") -> Response:
        """The report on the file in the body. `name` is the file's, and most others are `moodring report`'s.

        With `details`, the answer is JSON: `html` or `detail`, with `notes`, `columns` and `sheets`.
        """
        options = _report_options(request.query_params)
        details = options.pop("details", False)
        outcome = await reporter.report(request.scope, request.receive, name, options, details)
        if details:
            return Response(msgspec.json.encode(outcome), 422 if outcome.detail else 200, media_type=_JSON)
        if outcome.detail:
            raise limits.Refusal(422, outcome.detail)
        return HTMLResponse(outcome.html)


def _report_options(query: Mapping[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {name: query[name] for name in _REPORT_OPTIONS if query.get(name)}
    for name, value in options.items():
        if "\0" in value:
            raise limits.Refusal(422, f"{name} holds a NUL character")
        if _REPORT_OPTIONS[name] == "boolean":
            if value not in ("true", "false"):
                raise limits.Refusal(422, f"{name} must be true or false")
            options[name] = value == "true"
    return options


def _add_operator_routes(app: FastAPI, metrics: Metrics) -> None:
    @app.get(_HEALTH, openapi_extra={"security": []})
    async def health() -> dict[str, str]:
        """It answers only once the model is warm."""
        return {"status": "ok"}

    @app.get("/metrics", response_class=PlainTextResponse)
    def read_metrics() -> Response:
        """In Prometheus's text format."""
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _add_page_file(app: FastAPI, path: str, content: bytes, media_type: str) -> None:
    @app.get(path, include_in_schema=False)
    async def page_file() -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=media_type)


def _complete_description(description: dict[str, Any], settings: Settings) -> None:
    components = description.setdefault("components", {})
    components["schemas"] = components.get("schemas", {}) | schema.COMPONENTS
    if settings.key is not None:
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"key": []}]
