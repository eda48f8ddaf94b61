"""When two texts count as the same, for keeping splits apart."""

import html
import re

from moodring.datasets.example import unescape

_ADDRESSES = re.compile(r"@\w+|https?:\S*|www\.\S+|\[user\]|\burl\b")
_NOT_WORDS = re.compile(r"[\W_]+")


def match_key(text: str) -> str:
    """Ignores case, mentions, links, punctuation and spacing; and emoji, unless there is nothing else."""
    rest = _ADDRESSES.sub("", html.unescape(unescape(text)).lower())
    return _NOT_WORDS.sub("", rest) or "".join(rest.split())
