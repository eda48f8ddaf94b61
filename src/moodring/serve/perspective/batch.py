"""Google's batches: many HTTP requests as the parts of one multipart body, and their answers likewise."""

import re
from collections.abc import Iterable
from email.message import Message
from http import HTTPStatus
from secrets import token_hex
from typing import NamedTuple

from moodring.serve import limits
from moodring.serve.perspective.errors import Invalid

_GAP = re.compile(rb"\r?\n\r?\n")
_FOLD = re.compile(rb"\r?\n(?=[ \t])")
_ID = re.compile(rb"^content-id: *<?([^\r\n>]*)", re.IGNORECASE | re.MULTILINE)
_POST = re.compile(rb"POST (?:https?://[^/\s]+)?([^?\s]*)")


class Part(NamedTuple):
    id: bytes
    path: str  # empty unless it is a POST
    body: bytes


def split(content_type: str, body: bytes) -> list[Part]:
    """The `email` package would parse any number and depth of parts before they could be counted."""
    headers = Message()
    headers["Content-Type"] = content_type
    boundary = headers.get_boundary("").encode(errors="replace")
    parts = (b"\n" + body).split(b"\n--" + boundary, limits.BATCH_REQUESTS + 2)[1:-1]
    if not boundary or not parts:
        raise Invalid("A batch is a multipart/mixed body, with a request in each part")
    if len(parts) > limits.BATCH_REQUESTS:
        raise Invalid(f"A batch may have at most {limits.BATCH_REQUESTS:,} requests")
    return [_part(part) for part in parts]


def joined(answers: Iterable[tuple[Part, int, bytes]]) -> tuple[str, bytes]:
    """The content type and the body, from each part's status and JSON."""
    boundary = f"batch_{token_hex(16)}"
    layout = (
        b"--%b\r\nContent-Type: application/http\r\nContent-ID: <response-%b>\r\n\r\n"
        b"HTTP/1.1 %d %b\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n%b\r\n"
    )
    parts = [
        layout % (boundary.encode(), part.id, status, HTTPStatus(status).phrase.encode(), body)
        for part, status, body in answers
    ]
    return f"multipart/mixed; boundary={boundary}", b"".join(parts) + f"--{boundary}--\r\n".encode()


def _part(raw: bytes) -> Part:
    outer, inner, body = [*_GAP.split(raw, 2), b"", b""][:3]
    named, post = _ID.search(_FOLD.sub(b"", outer)), _POST.match(inner)
    return Part(named[1] if named else b"", post[1].decode("latin-1") if post else "", body.strip())
