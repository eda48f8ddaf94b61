"""JSON Lines, or a JSON array, as a table: one object a row, one key a column.

A first pass finds every key and its type. A column of strings, booleans, numbers or lists of strings gets
that type; any other is carried as JSON text, so that it comes out as it went in.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Annotated, Any

import msgspec
import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files import limits
from moodring.files.json_records import first_records, is_json, parse, records, records_in
from moodring.files.lines import Lines
from moodring.files.source import Source

Kinds = dict[str, pa.DataType]
Decoder = Callable[[bytes], list[Any]]

_EXACT = 2**53  # a float holds every integer up to this
_SMALL_INT = pa.int32()  # stands, during the first pass, for integers that may share a column with floats
_STRINGS = pa.list_(pa.string())
_JSON = pa.json_()
_ANNOTATIONS: dict[pa.DataType, Any] = {
    pa.null(): None,
    pa.string(): str | None,
    pa.bool_(): bool | None,
    _SMALL_INT: Annotated[int, msgspec.Meta(ge=-_EXACT, le=_EXACT)] | None,
    pa.int64(): Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)] | None,
    pa.float64(): Annotated[int, msgspec.Meta(ge=-_EXACT, le=_EXACT)] | float | None,
    _STRINGS: list[str] | None,
    _JSON: msgspec.Raw,
}
_SCALARS = {type(None): pa.null(), str: pa.string(), bool: pa.bool_(), float: pa.float64()}
_UNSEEN = "it has a key or a type that the start of the pipe had not (save the input to a file to keep it)"

_objects = msgspec.json.Decoder(dict[str, Any]).decode_lines

recognises = is_json


def read(source: Source) -> Iterator[pa.RecordBatch]:
    key = source.options.array and re.escape(source.options.array)
    if any(isinstance(record, str) for record in first_records(source, key, anywhere=bool(key))[:1]):
        return _strings(source, key)
    kinds: Kinds = {}
    decoder = _decoder(kinds)
    with suppress(EOFError):
        for lines in records_in(source, source.lookahead(), key):
            decoder = _fitted(source, lines, kinds, decoder)
    source.rewind()
    return _rows(source, key, kinds or {"text": pa.string()})


def _strings(source: Source, key: str | None) -> Iterator[pa.RecordBatch]:
    decode = msgspec.json.Decoder(str | None).decode_lines
    for lines in records(source, key):
        yield pa.record_batch([pa.array(parse(source, lines, decode), pa.string())], ["text"])


def _fitted(source: Source, lines: Lines, kinds: Kinds, decoder: Decoder) -> Decoder:
    """A decoder that takes `lines`, for which `kinds` are widened if need be."""
    with suppress(ValueError, RecursionError):
        decoder(lines.data)
        return decoder
    _widen(kinds, parse(source, lines, _objects))
    if len(kinds) > limits.JSON_KEYS:
        raise MoodringError(f"{source.name} has more than the limit of {limits.JSON_KEYS} keys")
    return _decoder(kinds)


def _widen(kinds: Kinds, rows: list[dict[str, Any]]) -> None:
    for row in rows:
        for name, value in row.items():
            kind, known = _kind(value), kinds.get(name)
            if kind is not known:
                kinds[name] = _common(kind, known)


def _kind(value: Any) -> pa.DataType:
    if type(value) is int:
        return _SMALL_INT if abs(value) <= _EXACT else pa.int64() if abs(value) < 2**63 else _JSON
    if type(value) is list and all(type(item) is str for item in value):
        return _STRINGS
    return _SCALARS.get(type(value), _JSON)


def _common(kind: pa.DataType, known: pa.DataType | None) -> pa.DataType:
    if known is _JSON or (known is not None and kind is _SCALARS[type(None)]):
        return known
    if known is None or known in (kind, pa.null()):
        return kind
    pair = {kind, known}
    return next((wide for wide in (pa.int64(), pa.float64()) if pair == {_SMALL_INT, wide}), _JSON)


def _decoder(kinds: Kinds) -> Decoder:
    """It refuses a record with another key or type. Field `f3` holds the fourth column."""
    fields = [
        (f"f{index}", _ANNOTATIONS[kind], msgspec.Raw(b"null") if kind == _JSON else None)
        for index, kind in enumerate(kinds.values())
    ]
    # A field's name cannot hold these characters, so where a key does, all keys are respelled in hex.
    is_odd = bool(re.search(r'["\\\0-\x1f]', "".join(kinds)))
    names = {f"f{index}": name.encode().hex() if is_odd else name for index, name in enumerate(kinds)}
    row = msgspec.defstruct("Row", fields, rename=names, forbid_unknown_fields=True, gc=False)
    decode = msgspec.json.Decoder(row).decode_lines
    return (lambda data: decode(_with_keys_in_hex(data))) if is_odd else decode


def _with_keys_in_hex(data: bytes) -> bytes:
    rows = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode_lines(data)
    return b"\n".join(msgspec.json.encode({key.encode().hex(): row[key] for key in row}) for row in rows)


def _rows(source: Source, key: str | None, kinds: Kinds) -> Iterator[pa.RecordBatch]:
    decoder = _decoder(kinds)

    def decode(data: bytes) -> list[Any]:
        if _JSON in kinds.values():
            data.decode()  # raw values are not checked for UTF-8 otherwise
        try:
            return decoder(data)
        except msgspec.ValidationError:
            _objects(data)
            raise ValueError(_UNSEEN) from None

    yield _batch([], kinds)
    for lines in records(source, key):
        if source.is_live:
            decoder = _fitted(source.lenient(), lines, kinds, decoder)
        yield _batch(parse(source, lines, decode), kinds)


def _batch(rows: list[Any], kinds: Kinds) -> pa.RecordBatch:
    cells = (list(map(attrgetter(f"f{index}"), rows)) for index in range(len(kinds)))
    return pa.record_batch(list(map(_column, cells, kinds.values())), list(kinds))


def _column(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind != _JSON:
        return pa.array(values, pa.int64() if kind == _SMALL_INT else kind)
    texts = [None if text == b"null" else text for text in map(bytes, values)]
    return pa.ExtensionArray.from_storage(_JSON, pa.array(texts, pa.string()))
