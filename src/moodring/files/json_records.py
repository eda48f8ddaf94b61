"""The records of a JSON file of any size, as blocks of JSON Lines.

Records are the lines of JSON Lines, the elements of an array that is the whole file, or those of every
array whose key fits a pattern, such as `"messages": [...]`.
"""

import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

import msgspec

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.json_scan import depth_of, elements_to_lines
from moodring.files.lines import NOT_UTF8, Lines, count_lines, whole_lines
from moodring.files.source import Source

T = TypeVar("T")

_FIRST_RECORDS = 50
_OVERLAP = 256  # of two blocks, so that a key is found where it spans them
_STARTS_AS_JSON = re.compile(rb'\s*(?:\[\s*)?(?:\{\s*["}]|\[\s*\]\s*\Z|\[\s*"[^\n]*"\s*(?:,\s*"|\]\s*\Z))')
# Telegram has written control codes as JavaScript does, and the path of a custom emoji with no quotes.
_HEX_ESCAPE = re.compile(r"(\\\\)|\\x(?=[0-9A-Fa-f]{2})")
_BARE_PATH = re.compile(r'("document_id":\s*+)(?!")([^"\\{}]*?)(?=\s*(?:\}|,\s*"))')
_STARTS_AS_ARRAY = re.compile(rb"\s*(?:\[|[\w.]+\s*=\s*\[)")  # X's archives assign it to a variable
_STARTS_INDENTED = re.compile(rb'\s*\{(?:\s*"[^"\n]*"\s*:\s*[\[{])?[ \t\r]*\n')


def is_json(source: Source) -> bool:
    return source.suffix in (".json", ".jsonl", ".ndjson") or bool(_STARTS_AS_JSON.match(source.head()))


def records(source: Source, key: str | None = None) -> Iterator[Lines]:
    return records_in(source, source.blocks(), key)


def records_in(source: Source, blocks: Iterator[bytes], key: str | None) -> Iterator[Lines]:
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if key is not None:
        opening = re.compile(rb'"(?:%b)"\s*:\s*\[' % key.encode())
        return _Arrays(source, blocks).under(opening, ending=b"]" if _STARTS_AS_ARRAY.match(first) else b"}")
    if _STARTS_AS_ARRAY.match(first):
        return _Arrays(source, blocks).under(re.compile(rb"\["), ending=b"")
    if _STARTS_INDENTED.match(first):  # one object after another, as jq writes them
        return _Arrays(source, chain([b"["], blocks, [b"]"])).under(re.compile(rb"\["), ending=b"")
    return whole_lines(source, blocks)


class _Arrays:
    """A walk through a document that looks inside only the arrays that it is after."""

    def __init__(self, source: Source, blocks: Iterator[bytes]) -> None:
        self._source, self._blocks = source, blocks
        self._data = bytearray()
        self._number = 1

    def under(self, opening: re.Pattern[bytes], ending: bytes) -> Iterator[Lines]:
        """`ending` is what the document must end in, after its last array."""
        whole = True
        while whole and self._skip_past(opening):
            whole = yield from self._elements()
        tail = self._data.strip(b"; \t\r\n")
        if not (whole and (tail.endswith(ending) if ending else not tail)):
            self._source.reject(f"record {self._number}", "the JSON is cut short or damaged")

    def _skip_past(self, opening: re.Pattern[bytes]) -> bool:
        while not (found := opening.search(self._data)):
            self._data = self._data.rstrip()[-_OVERLAP:]
            if not self._read_more():
                return False
        del self._data[: found.end()]
        return True

    def _read_more(self) -> bool:
        block = next(self._blocks, None)
        self._data += block or b""
        return block is not None

    def _elements(self) -> Generator[Lines, None, bool]:
        """Returns whether the array was whole."""
        while True:
            length, closed, depth = elements_to_lines(self._data)
            data = bytes(memoryview(self._data)[:length])
            del self._data[: length + closed]
            if data:
                yield Lines(data, self._number, "record", depth)
                self._number += count_lines(data) + (closed and not data.isspace())
            if closed:
                return True
            if len(self._data) > limits.RECORD_BYTES:
                raise self._source.error(f"record {self._number}", limits.RECORD_TOO_LONG)
            if not self._read_more():
                return False


def parse(source: Source, lines: Lines, decode: Callable[[bytes], list[T]]) -> list[T]:
    """`decode` a whole block at once. If that fails, go line by line and reject the lines at fault."""
    too_deep = (lines.depth or depth_of(lines.data)) > limits.NESTING
    if not too_deep:
        with suppress(ValueError, OverflowError):
            return decode(lines.data)
    result: list[T] = []
    for index, line in enumerate(lines.data.split(b"\n")):
        try:
            if too_deep and depth_of(line) > limits.NESTING:
                raise ValueError(limits.TOO_DEEP)
            result += _leniently(decode, line)
        except (ValueError, OverflowError) as error:
            fault = NOT_UTF8 if isinstance(error, UnicodeError) else str(error).replace("$[0]", "$")
            source.reject(lines.place(index), fault)
    return result


def _leniently(decode: Callable[[bytes], list[T]], line: bytes) -> list[T]:
    """Accept what Python and JavaScript write but JSON forbids: NaN, and half of an emoji."""
    with suppress(ValueError):
        return decode(line)
    text = _BARE_PATH.sub(r'\1"\2"', _HEX_ESCAPE.sub(lambda found: found[1] or r"\u00", line.decode()))
    try:
        value = json.loads(text, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON ({error.msg} at character {error.pos + 1})") from None
    return decode(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False)).encode())


@lru_cache(maxsize=32)
def first_records(source: Source, key: str | None = None, anywhere: bool = False) -> list[Any]:
    """Those of the first few that can be decoded, from the file's first block or from `anywhere`."""
    found: list[Any] = []
    lenient = source.lenient()
    # One line may be longer than a block, as a page of X's API is.
    is_long_line = key is None and b"\n" not in source.head()
    blocks = source.lookahead() if is_long_line or anywhere else iter([source.head()])
    with suppress(MoodringError, EOFError):
        for lines in records_in(lenient, blocks, key):
            few = b"\n".join(lines.data.split(b"\n", _FIRST_RECORDS)[:_FIRST_RECORDS])
            if found := parse(lenient, Lines(few, 1), msgspec.json.Decoder().decode_lines):
                break
    return found
