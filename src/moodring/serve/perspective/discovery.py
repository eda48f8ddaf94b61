"""The discovery document, from which Google's clients build their methods."""

from typing import Any

from starlette.requests import Request

VERSION = "v1alpha1"
ANALYZE = f"/{VERSION}/comments:analyze"
SUGGEST = f"/{VERSION}/comments:suggestscore"
BATCH = "/batch"
DISCOVERY = "/$discovery/rest"
_NAME = "commentanalyzer"
# A client refuses a parameter that is not listed. Only the key has an effect.
_PARAMETERS = {
    "key": "string",
    "alt": "string",
    "fields": "string",
    "quotaUser": "string",
    "prettyPrint": "boolean",
}
_METHODS = {
    ANALYZE: ("AnalyzeComment", "Scores a comment for each of the requested attributes."),
    SUGGEST: ("SuggestCommentScore", "Always refused, since this server keeps no comment."),
}


def document(request: Request) -> dict[str, Any]:
    root = _root(request)
    methods = {path.partition(":")[2]: _method(path, *about) for path, about in _METHODS.items()}
    bodies = [f"{name}{end}" for name, _ in _METHODS.values() for end in ("Request", "Response")]
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": f"{_NAME}:{VERSION}",
        "name": _NAME,
        "version": VERSION,
        "title": "moodring, in the protocol of the Perspective API",
        "protocol": "rest",
        "rootUrl": root,
        "baseUrl": root,
        "servicePath": "",
        "batchPath": BATCH[1:],
        "parameters": {name: {"type": kind, "location": "query"} for name, kind in _PARAMETERS.items()},
        "schemas": {name: {"id": name, "type": "object", "properties": {}} for name in bodies},
        "resources": {"comments": {"methods": methods}},
    }


def _method(path: str, bodies: str, description: str) -> dict[str, Any]:
    return {
        "id": f"{_NAME}.comments.{path.partition(':')[2]}",
        "description": description,
        "httpMethod": "POST",
        "path": path[1:],
        "parameters": {},
        "parameterOrder": [],
        "request": {"$ref": f"{bodies}Request"},
        "response": {"$ref": f"{bodies}Response"},
    }


def _root(request: Request) -> str:
    """The address by which this client reached the server, which a proxy passes on in headers."""

    def forwarded(name: str) -> str:
        return request.headers.get(f"x-forwarded-{name}", "").partition(",")[0].strip()

    scheme, host = forwarded("proto") or request.url.scheme, forwarded("host") or request.url.netloc
    return f"{scheme}://{host}{forwarded('prefix').rstrip('/')}/"
