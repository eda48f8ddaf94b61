"""Finding the messages in JSON of no known shape, such as `{"posts": [...], "comments": [...]}`."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.columns import PROSE_WORDS, ends_in_text_name, find_column, folded, mean_words
from moodring.files.json_records import first_records
from moodring.files.source import Source
from moodring.files.wording import listing

_ARRAY_KEY = re.compile(rb'"([^"\\\n]{1,60})"\s*:\s*\[\s*[{"]')
_REPLIES = re.compile(r"(?i).*(?:replies|children|comments|messages|answers|responses)")


def tables_in(source: Source) -> list[Source]:
    """`source` itself if its own records are the rows, or else a copy for each array of messages."""
    roots = first_records(source)
    is_document = len(roots) < 2 and source.head().lstrip()[:1] == b"{"
    is_document &= source.suffix not in (".jsonl", ".ndjson") and not source.is_waiting
    if is_document:
        source.options = replace(source.options, live=False)
    if source.options.array is not None:
        keys = [find_column(_array_keys(source), source.options.array, "--array", source.name, "array")]
    elif is_document or not (_has_text(source, roots) or _has_prose(roots)):
        keys = _chosen(source, roots)
    else:
        keys = []
    if not keys:
        _note_unread(source, _inner_arrays(source, roots))
    options = replace(source.options, live=source.options.live and len(keys) == 1)
    return [replace(source, options=replace(options, array=key)) for key in keys] or [source]


def _chosen(source: Source, roots: list[Any]) -> list[str]:
    samples = {key: first_records(source, re.escape(key), anywhere=True) for key in _array_keys(source)}
    keys = [key for key, rows in samples.items() if _has_text(source, rows, key)]
    if not keys and not _has_text(source, roots):
        keys = [key for key, rows in samples.items() if _has_prose(rows)]
    # Within a message, only an array of replies holds more of them. Others hold its tags or its pieces.
    inner = {key: _inner_arrays(source, samples[key]) for key in keys}
    keys = [key for key in keys if _REPLIES.fullmatch(key) or not any(key in each for each in inner.values())]
    if keys:
        known = [*(name for root in roots if isinstance(root, dict) for name in root), *samples]
        others = listing([name for name in dict.fromkeys(known) if name not in keys])
        source.note(
            f"Took the rows of {source.name} from the array under {listing(keys)}"
            + f", and none from {others}. For another array, give --array" * bool(others)
        )
        _note_unread(source, [key for key in keys if key in inner[key]])
    return keys


def _note_unread(source: Source, keys: list[str]) -> None:
    if keys:
        source.note(f"Rows of {source.name} hold more text in the array {listing(keys)}, which is not scored")


def _array_keys(source: Source) -> list[str]:
    keys: dict[bytes, None] = {}
    before = b""
    with suppress(EOFError):
        for block in source.lookahead():
            keys |= dict.fromkeys(_ARRAY_KEY.findall(before + block))
            before = block[-256:]
            if len(keys) > limits.JSON_ARRAYS:
                raise MoodringError(f"{source.name} has more than the limit of {limits.JSON_ARRAYS} arrays")
    return [key.decode(errors="replace") for key in keys]


def _cells(rows: list[Any], kind: type, key: str = "") -> dict[str, list[Any]]:
    """The values of one type, by their keys. A bare value has the `key` of its array."""
    cells: dict[str, list[Any]] = {}
    for row in rows:
        for name, value in (row if isinstance(row, dict) else {key: row}).items():
            if isinstance(value, kind):
                cells.setdefault(name, []).append(value)
    return cells


def _has_text(source: Source, rows: list[Any], key: str = "") -> bool:
    wanted, names = source.options.column, _cells(rows, str, key)
    return folded(wanted) in map(folded, names) if wanted else any(map(ends_in_text_name, names))


def _has_prose(rows: list[Any]) -> bool:
    return any((mean_words(cells) or 0) >= PROSE_WORDS for cells in _cells(rows, str).values())


def _inner_arrays(source: Source, rows: list[Any]) -> list[str]:
    arrays = _cells(rows, list)
    return [key for key in arrays if any(_has_text(source, array) for array in arrays[key])]
