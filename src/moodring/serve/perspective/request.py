"""Reading a request as leniently as Google did, and refusing what it refused."""

import json
import re
from typing import Any

import msgspec
import pyjson5

from moodring.serve import limits
from moodring.serve.perspective.errors import Invalid

_SNAKE = re.compile(r"_([a-z])")
_TOKENS = ("clientToken", "sessionId", "communityId")


class _Message(msgspec.Struct, rename="camel", forbid_unknown_fields=True, gc=False):
    pass


class TextEntry(_Message):
    text: str = ""
    type: str = "PLAIN_TEXT"


class AttributeParameters(_Message):
    score_threshold: float = 0.0
    score_type: str = "PROBABILITY"


class AnalyzeCommentRequest(_Message):
    comment: TextEntry = msgspec.field(default_factory=TextEntry)
    requested_attributes: dict[str, AttributeParameters] = {}
    languages: list[str] = []
    span_annotations: bool = False
    drop_unsupported_attributes: bool = False
    client_token: str = ""
    # These change nothing: context is not read, and no comment is ever stored.
    context: dict[str, Any] = {}
    do_not_store: bool = False
    session_id: str = ""
    community_id: str = ""


_decode = msgspec.json.Decoder(AnalyzeCommentRequest).decode


def read_request(body: bytes) -> AnalyzeCommentRequest:
    try:
        request = _decode(body)
    except (ValueError, RecursionError):
        request = _read_leniently(body)
    if (size := len(request.comment.text.encode(errors="surrogatepass"))) > limits.COMMENT_BYTES:
        raise Invalid(
            f"Comment text was too many bytes. Value ({size}) exceeded limit ({limits.COMMENT_BYTES}).",
            "COMMENT_TOO_LONG",
        )
    if request.comment.type not in ("PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"):
        raise Invalid("Currently, only 'PLAIN_TEXT' comments are supported")
    if not request.requested_attributes:
        raise Invalid("Missing requested_attributes", "NO_REQUESTED_ATTRIBUTES")
    for name, parameters in request.requested_attributes.items():
        if parameters.score_type not in ("PROBABILITY", "SCORE_TYPE_UNSPECIFIED"):
            raise Invalid(
                f"Requested score type {parameters.score_type} is not supported by attribute {name}"
            )
    return request


def _read_leniently(body: bytes) -> AnalyzeCommentRequest:
    """Google also took snake_case, nulls, bare keys, quoted numbers, and one language in place of a list."""
    try:
        fields = _canonical(_any_json(body or b"{}"))
        if isinstance(fields, dict):
            if isinstance(fields.get("languages"), str):
                fields["languages"] = [fields["languages"]]
            fields |= {name: str(fields[name]) for name in _TOKENS if isinstance(fields.get(name), int)}
        return msgspec.convert(fields, AnalyzeCommentRequest, strict=False)
    except pyjson5.Json5DecoderException as error:
        raise Invalid(f"Invalid JSON payload received. {error.message}") from None
    except (ValueError, RecursionError) as error:
        raise Invalid(f"Invalid JSON payload received. {error}") from None


def _any_json(body: bytes) -> Any:
    try:
        return json.loads(body, strict=False)  # it alone takes a lone surrogate, or a line break in a string
    except json.JSONDecodeError:
        return pyjson5.decode(body.decode())


def _canonical(value: Any, are_attributes: bool = False) -> Any:
    """In camelCase, and without nulls. Attributes keep their names."""
    if not isinstance(value, dict):
        return value
    if are_attributes:
        return {name: _canonical({} if inner is None else inner) for name, inner in value.items()}
    fields = {_SNAKE.sub(lambda found: found[1].upper(), name): inner for name, inner in value.items()}
    return {
        name: _canonical(inner, name == "requestedAttributes")
        for name, inner in fields.items()
        if inner is not None
    }
