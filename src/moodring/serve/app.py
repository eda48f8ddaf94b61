"""The routes."""

import asyncio
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.types import ASGIApp

from moodring.errors import MoodringError
from moodring.model.model import Model, load
from moodring.serve import answers, limits, schema
from moodring.serve.bodies import pieces, read_json
from moodring.serve.gate import PREDICT, Gate, problem
from moodring.serve.metrics import Metrics
from moodring.serve.predictor import Predictor
from moodring.serve.schema import described
from moodring.serve.settings import Settings
from moodring.serve.uploads import Reporter

_JSON = "application/json"
_HEALTH = "/healthz"
_REPORT_OPTIONS = ("column", "by", "time", "dates", "format", "encoding", "sheet")
_PAGE = {
    "/": ("serve/page/index.html", "text/html"),
    "/page.js": ("serve/page/page.js", "text/javascript"),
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
    model = model or load(settings.model)
    answers.warm_up(model)
    metrics = Metrics()
    predictor = Predictor(model, metrics)
    app = FastAPI(
        title="moodring",
        version=version("moodring"),
        docs_url=None,  # this page and the next load scripts from elsewhere
        redoc_url=None,
        telemetry={"logs": False},  # they could quote a message
    )
    for kind in (MoodringError, Exception):  # FastAPI raises the second again, for the gate to log
        app.add_exception_handler(kind, lambda _, error: problem(error))
    _add_model_routes(app, model, predictor)
    _add_report_route(app, Reporter(settings.model))
    _add_operator_routes(app, metrics)
    for path, (file, media_type) in _PAGE.items():
        _add_page_file(app, path, files("moodring").joinpath(file).read_bytes(), media_type)
    _complete_description(app.openapi(), settings)
    return Gate(app, predictor, {*app.openapi()["paths"], *_PAGE}, {_HEALTH, *_PAGE}, settings, metrics)


def _add_model_routes(app: FastAPI, model: Model, predictor: Predictor) -> None:
    @app.post(PREDICT, openapi_extra=described(schema.PredictRequest, schema.PredictResponse, 401, 413, 422))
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
        return Response(answers.description(model), media_type=_JSON)


def _add_report_route(app: FastAPI, reporter: Reporter) -> None:
    takes = {
        "requestBody": {"required": True, "content": {"application/octet-stream": {}}},
        "parameters": [
            {"name": name, "in": "query", "schema": {"type": "string"}} for name in _REPORT_OPTIONS
        ],
    }

    @app.post(
        "/v1/report",
        response_class=HTMLResponse,
        openapi_extra=described(None, None, 401, 413, 422, 503) | takes,
    )
    async def report(request: Request, name: str = "upload", check_language: str = "true") -> Response:
        """The report on the file in the body. `name` is the file's; the rest are as in `moodring report`."""
        if check_language not in ("true", "false"):
            raise limits.Refusal(422, "check_language must be true or false")
        options = {option: request.query_params.get(option) for option in _REPORT_OPTIONS}
        content = pieces(request.scope, request.receive, limits.UPLOAD_BYTES)
        return HTMLResponse(await reporter.report(name, content, options, check_language == "true"))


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
