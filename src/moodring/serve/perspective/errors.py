"""Errors in Google's shape. Each begins with Perspective's own words, which clients search for."""

from typing import Any

from moodring.serve.limits import Refusal

_TYPE = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
_STATUSES = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    408: "DEADLINE_EXCEEDED",
    500: "INTERNAL",
    501: "UNIMPLEMENTED",
}


class Invalid(Refusal):
    def __init__(self, message: str, kind: str = "INVALID_REQUEST", **more: Any) -> None:
        super().__init__(400, message)
        self.details = [{"@type": _TYPE, "errorType": kind, **more}]


def unsupported_language(attribute: str, requested: list[str], detected: str) -> Invalid:
    languages = {"detectedLanguages": [detected]} | ({"requestedLanguages": requested} if requested else {})
    return Invalid(
        f"Attribute {attribute} does not support request languages: {', '.join(requested) or detected}",
        "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
        languageNotSupportedByAttributeError={**languages, "attribute": attribute},
    )


def envelope(refusal: Refusal) -> dict[str, Any]:
    status = _STATUSES.get(refusal.status, "INVALID_ARGUMENT")
    details = {"details": refusal.details} if isinstance(refusal, Invalid) else {}
    return {"error": {"code": refusal.status, "message": str(refusal), "status": status, **details}}
