"""When two texts count as the same, for keeping splits apart."""

import html
import re
import unicodedata
from functools import cache

from moodring.datasets.example import unescape

_ADDRESSES = re.compile(r"@\w+|https?:\S*|www\.\S+|\[user\]|\burl\b")
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_PLANES_WITH_LETTERS = 0x20000


def match_key(text: str) -> str:
    """Ignores case, mentions, links, punctuation and spacing; and emoji, unless there is nothing else."""
    rest = _ADDRESSES.sub("", unicodedata.normalize("NFC", html.unescape(unescape(text))).lower())
    return _not_words(rest.isascii()).sub("", rest).replace("_", "") or "".join(rest.split())


@cache
def _not_words(ascii_only: bool) -> re.Pattern[str]:
    r"""`\w` lacks the combining marks, which are the vowels of Hindi, Thai and many other languages."""
    characters = map(chr, range(0 if ascii_only else _PLANES_WITH_LETTERS))
    marks = (each for each in characters if unicodedata.category(each)[0] == "M" and each not in _EMOJI_MARKS)
    return re.compile(rf"[^\w{''.join(marks)}]+")
