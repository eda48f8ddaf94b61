"""Perspective's routes."""

import asyncio

from fastapi import FastAPI, Request, Response
from starlette.types import Receive, Scope

from moodring.serve import access, limits
from moodring.serve.answers import as_json
from moodring.serve.bodies import pieces
from moodring.serve.limits import Refusal
from moodring.serve.perspective import batch, discovery
from moodring.serve.perspective.analyzer import Analyzer
from moodring.serve.perspective.discovery import ANALYZE, BATCH, DISCOVERY, SUGGEST, VERSION
from moodring.serve.perspective.errors import envelope
from moodring.serve.settings import Settings

PREFIXES = (f"/{VERSION}/", BATCH, DISCOVERY)  # of the paths whose errors have Google's shape
PUBLIC = (DISCOVERY, BATCH)  # Node's client asks for the first with no key, and the second has it in the body
_JSON = "application/json"
_KEY_WITHIN_BYTES = 4096
_AT_ONCE = 50  # of a batch's requests, so that other clients have turns between


async def analysis(analyzer: Analyzer, scope: Scope, receive: Receive) -> bytes:
    body = b""
    async for piece in pieces(scope, receive, limits.ANALYZE_BYTES):
        body += piece
    return await analyzer(body)


def add_routes(app: FastAPI, analyzer: Analyzer, settings: Settings) -> None:
    """`ANALYZE` is not among them: the gate calls `analysis` itself."""

    @app.get(DISCOVERY, include_in_schema=False)
    async def discover(request: Request, version: str = VERSION) -> Response:
        if version != VERSION:
            raise Refusal(404, f"The only version is {VERSION}")
        headers = {"Cache-Control": "no-store"}  # it depends on the request's headers
        return Response(as_json(discovery.document(request)), headers=headers, media_type=_JSON)

    @app.post(BATCH, include_in_schema=False)
    async def run_batch(request: Request) -> Response:
        parts = batch.split(request.headers.get("content-type", ""), await _admitted_body(request, settings))
        answers = []
        for start in range(0, len(parts), _AT_ONCE):
            answers += await asyncio.gather(*(_answer(analyzer, part) for part in parts[start:][:_AT_ONCE]))
        content_type, body = batch.joined(answers)
        return Response(body, media_type=content_type)

    @app.api_route(f"/{VERSION}/{{method:path}}", methods=["GET", "POST"], include_in_schema=False)
    async def other(request: Request) -> Response:
        raise _not_offered(request.scope["path"])


async def _admitted_body(request: Request, settings: Settings) -> bytes:
    """The key of a batch is that of its first request, and the rest is not read without it."""
    body, arriving = bytearray(), pieces(request.scope, request.receive, limits.BODY_BYTES)
    async for piece in arriving:
        body += piece
        if len(body) >= _KEY_WITHIN_BYTES:
            break
    query = b"&".join([request.scope["query_string"], body[:_KEY_WITHIN_BYTES]])
    access.check_googles_key(request.scope, query, settings)
    return b"".join([body, *[piece async for piece in arriving]])


async def _answer(analyzer: Analyzer, part: batch.Part) -> tuple[batch.Part, int, bytes]:
    try:
        if not part.path.endswith(ANALYZE):  # a proxy leaves its prefix on a part's path
            raise _not_offered(part.path)
        return part, 200, await analyzer(part.body)
    except Refusal as refusal:
        return part, refusal.status, as_json(envelope(refusal))


def _not_offered(path: str) -> Refusal:
    if path.endswith(SUGGEST):
        return Refusal(501, "This server keeps no comment. To correct its model, use moodring adapt")
    return Refusal(404, f"The only method is POST {ANALYZE}")
