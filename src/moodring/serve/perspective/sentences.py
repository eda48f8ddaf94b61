"""A comment's sentences, and their places as JavaScript and Java count them."""

import re

# A sentence ends at a line break, or at a stop that white space follows. The space belongs to it.
_END = re.compile(r"""(?:[.!?…]["'”’)\]]{0,3}\s|[\n\r。！？])\s*+(?=\S)""")


def sentences(text: str) -> list[str]:
    """Joined, they are the text."""
    start = len(text) - len(text.lstrip())
    cuts = [found.end() for found in _END.finditer(text, start)]
    return [text[begin:end] for begin, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2
