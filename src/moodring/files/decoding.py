"""Blocks of bytes in any encoding to blocks of UTF-8."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain

from moodring.errors import MoodringError
from moodring.files import limits

ENCODING_HINT = "name its encoding, as in --encoding cp1251"
_FIRST_CHARACTER_IS_UTF8 = re.compile(
    rb"[\0-\x7f]*+(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})(?:[\x80-\xbf]|\Z)"
)
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f](?:\w|[^\0-\x7f]){0,20}|\Z")
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)


def to_utf8(
    name: str, blocks: Iterator[bytes], encoding: str | None, note: Callable[[str], None]
) -> Iterator[bytes]:
    """UTF-8 passes through unchecked: readers check it, since they can name the record at fault."""
    for block in blocks:
        if encoding is None and block.isascii() and b"\0" not in block[:2]:
            yield block
            continue
        encoding = encoding or _encoding_of(name, block, note)
        rest = chain([block], blocks)
        yield from rest if codecs.lookup(encoding).name == "utf-8" else _transcoded(name, rest, encoding)


def _encoding_of(name: str, block: bytes, note: Callable[[str], None]) -> str:
    # Offered the choice, charset-normalizer takes some UTF-8 that is rich in emoji for cp1252.
    if _FIRST_CHARACTER_IS_UTF8.match(block):
        return "utf-8"
    from charset_normalizer import from_bytes

    whole = _WHOLE_CHARACTERS.match(block) if len(block) == limits.BLOCK_BYTES else None
    found = from_bytes(whole[0] if whole else block, cp_isolation=["utf_16", "utf_32", "cp1252"]).best()
    if found is None:
        raise MoodringError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: {ENCODING_HINT}")
    if found.encoding == "cp1252":  # the bytes of one code page are as good in most others
        word = max(_FOREIGN_WORD.findall(str(found)), key=lambda word: len(word.encode()) - len(word))
        note(f"Read {name} as Windows-1252, which gives {word!r}. If that is wrong, {ENCODING_HINT}")
    return found.encoding


def _transcoded(name: str, blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(blocks, encoding):
            yield text.encode()
    except UnicodeError as error:
        raise MoodringError(f"{name} is not all {encoding} ({error}): {ENCODING_HINT}") from None
