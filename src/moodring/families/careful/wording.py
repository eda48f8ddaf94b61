"""A message as the large encoder reads it best. Saved careful models depend on these rules."""

import html
import re
import unicodedata

import emoji

_MENTIONS = re.compile(r"(?:(?<!\w)@\w+:?\s*)+")
_LINKS = re.compile(r"https?://\S+|\bURL\b|\\n")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")
_REPEATED_SYMBOL = re.compile(r"([^\w\s.!?*])\1+")
_LONG_RUN = re.compile(r"(\D)\1{3,}")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def readable(text: str) -> str:
    """Emoji by name, since the encoder has seen few; and no links or long runs, which only cost time."""
    text = _MENTIONS.sub("@user ", _LINKS.sub(" ", html.unescape(text)))
    text = _LONG_RUN.sub(r"\1\1\1", _REPEATED_SYMBOL.sub(r"\1", _SKIN_TONES.sub("", text)))
    if not text.isascii():
        text = emoji.replace_emoji(text, lambda _, known: f" ({known['en'].strip(':').replace('_', ' ')}) ")
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_PLAIN_QUOTES)
    return " ".join(text.split())
