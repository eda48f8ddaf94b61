"""Who may use the server."""

import re
from hmac import compare_digest

from starlette.types import Scope

from moodring.serve.bodies import header
from moodring.serve.limits import Refusal
from moodring.serve.settings import KEY_VARIABLE, Settings

_LOCAL = re.compile(
    rb"(?:https?://)?(?:(?:[\w-]+\.)*localhost\.?|127(?:\.\d+){3}|\[::1\])(?::\d+)?", re.IGNORECASE
)


def check_key(scope: Scope, settings: Settings) -> None:
    if settings.key is None:
        return
    scheme, _, token = (header(scope, b"authorization") or b"").partition(b" ")
    if scheme.lower() != b"bearer" or not compare_digest(token.strip(), settings.key.encode()):
        raise Refusal(401, "this server needs its key, in the header Authorization: Bearer KEY")


def check_site(scope: Scope) -> None:
    """Any web page can make a browser call this machine, even under a name of the page's own."""
    for name, value in scope["headers"]:
        if name in (b"host", b"origin") and not _LOCAL.fullmatch(value):
            raise Refusal(
                403,
                f"without a key, this server answers only as localhost: set {KEY_VARIABLE}, or give --no-key",
            )
