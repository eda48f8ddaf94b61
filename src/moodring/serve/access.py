"""Who may use the server."""

import re
from hmac import compare_digest
from urllib.parse import unquote_to_bytes

from starlette.types import Scope

from moodring.errors import MoodringError
from moodring.serve.bodies import header
from moodring.serve.limits import Refusal
from moodring.serve.settings import ANY_ORIGIN, KEY_VARIABLE, Settings

_LOCAL = re.compile(
    rb"(?:https?://)?(?:(?:[\w-]+\.)*localhost\.?|127(?:\.\d+){3}|\[::1\])(?::\d+)?", re.IGNORECASE
)
_ORIGIN = re.compile(r"([a-z][a-z\d+.-]*)://([\w.-]+|\[[\da-f:.]+\])(:\d+)?/?", re.ASCII)
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_KEY_IN_QUERY = re.compile(rb"(?:^|[?&])key=([^&\s]*)")


def check_key(scope: Scope, settings: Settings) -> None:
    if not _is_key(_bearer(scope), settings):
        raise Refusal(401, "this server needs its key, in the header Authorization: Bearer KEY")


def check_googles_key(scope: Scope, query: bytes, settings: Settings) -> None:
    """Google's clients put the key in the query, or in a header of their own."""
    if settings.key is None:
        return
    found = _KEY_IN_QUERY.search(query)
    quoted = found[1] if found else b""
    # A plus stands for a space, unless the key was pasted into the address as it is.
    offered = [unquote_to_bytes(quoted), unquote_to_bytes(quoted.replace(b"+", b" "))]
    offered += [header(scope, b"x-goog-api-key") or b"", _bearer(scope)]
    if not any(_is_key(token, settings) for token in offered):
        raise Refusal(401, "API key not valid. Give this server's own key, as ?key=KEY")


def check_site(scope: Scope, settings: Settings) -> None:
    """Any web page can make a browser call this machine, even under a name of the page's own."""
    for name, value in scope["headers"]:
        if name == b"host" and not _LOCAL.fullmatch(value):
            raise Refusal(
                403,
                f"without a key, this server answers only as localhost: set {KEY_VARIABLE}, or give --no-key",
            )
        if name == b"origin" and not (_LOCAL.fullmatch(value) or _is_allowed(value, settings)):
            raise Refusal(403, "a page of another site may call only if --allow-origin names that site")


def spelled_origin(given: str) -> str:
    """An origin as a browser would send it."""
    if given == ANY_ORIGIN:
        return given
    if not (found := _ORIGIN.fullmatch(given.lower())):
        raise MoodringError(
            f"--allow-origin takes a scheme and a host in ASCII, such as https://example.org, not {given!r}"
        )
    scheme, host, port = found.groups("")
    return f"{scheme}://{host}{'' if port == _USUAL_PORTS.get(scheme) else port}"


def _is_allowed(origin: bytes, settings: Settings) -> bool:
    return ANY_ORIGIN in settings.origins or origin.decode("latin-1") in settings.origins


def _bearer(scope: Scope) -> bytes:
    scheme, _, token = (header(scope, b"authorization") or b"").partition(b" ")
    return token.strip() if scheme.lower() == b"bearer" else b""


def _is_key(token: bytes, settings: Settings) -> bool:
    return settings.key is None or compare_digest(token, settings.key.encode())
