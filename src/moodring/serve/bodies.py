"""Reading a request's body, and refusing one that is past a limit while it is still arriving."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import TypeVar

import msgspec
from starlette.types import Receive, Scope

from moodring.serve import limits
from moodring.serve.limits import Refusal

Body = TypeVar("Body")
TOO_MANY_TEXTS = f"a request may have at most {limits.TEXTS:,} texts: send them in several"
_MOST_VALUES = limits.TEXTS + 100  # with room for the other fields


def header(scope: Scope, name: bytes) -> bytes | None:
    for found, value in scope["headers"]:
        if found == name:
            return value
    return None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(413, f"the body is over the limit of {limit // limits.MIB} MiB")


async def pieces(scope: Scope, receive: Receive, limit: int) -> AsyncIterator[bytes]:
    check_size(int(header(scope, b"content-length") or 0), limit)
    size, more, deadline = 0, True, asyncio.get_running_loop().time() + limits.SECONDS
    while more:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Refusal(408, f"the body took more than {limits.SECONDS} seconds to arrive") from None
        if message["type"] == "http.disconnect":
            raise Refusal(400, "the client left before the body had arrived")
        size, more = size + len(message.get("body", b"")), message.get("more_body", False)
        check_size(size, limit)
        yield message.get("body", b"")


async def read_json(scope: Scope, receive: Receive) -> bytes:
    body, commas, counted, counter = bytearray(), 0, 0, ValueCounter()
    async for piece in pieces(scope, receive, limits.BODY_BYTES):
        body += piece
        commas += piece.count(b",")
        if commas > _MOST_VALUES:  # until then, it does not matter which of them are inside strings
            if counter.add(bytes(body[counted:])) > _MOST_VALUES:
                raise Refusal(422, TOO_MANY_TEXTS)
            counted = len(body)
    return bytes(body)


class ValueCounter:
    """Counts the commas between JSON values, however the text is cut into pieces."""

    def __init__(self) -> None:
        self._commas, self._in_string, self._escape = 0, False, b""

    def add(self, piece: bytes) -> int:
        piece = (self._escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" if piece.endswith(b"\\") else b""
        runs = piece.split(b'"')
        self._commas += b"".join(runs[self._in_string :: 2]).count(b",")
        self._in_string ^= len(runs) % 2 == 0
        return self._commas


def parsed(body: bytes, kind: type[Body]) -> Body:
    try:
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeError):  # a lone surrogate, which only the slower parser takes
            return msgspec.convert(json.loads(body), kind)
    except msgspec.ValidationError as error:
        raise Refusal(422, f"the body does not fit: {error}") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(422, f"the body is not JSON: {error}") from None
