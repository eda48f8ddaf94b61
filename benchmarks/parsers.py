"""Only parsing an export, with each library at its fastest. Every field becomes an object or a column."""

import gc
import mmap
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import fastsimdjson
import msgspec
import orjson
import polars
import pyarrow.json

Parser = Callable[[Path], object]

_BLOCK_BYTES = 2**18
_LOADS = {"orjson": orjson.loads, "msgspec": msgspec.json.Decoder().decode, "simdjson": fastsimdjson.loads}


def parsers(path: Path) -> list[tuple[str, Parser]]:
    """The ways to parse this kind of file, under their libraries' names. Polars and Arrow use every core."""
    ways: list[tuple[str, Parser]] = [(name, partial(_each, loads)) for name, loads in _LOADS.items()]
    if path.suffix == ".jsonl":
        ways += [("simdjson", _stream), ("Arrow", pyarrow.json.read_json), ("Polars", polars.read_ndjson)]
    elif path.is_file():
        ways += [("simdjson", _record_by_record)]
    return [(name, partial(_uncollected, way)) for name, way in ways]


def _uncollected(parser: Parser, path: Path) -> None:
    gc.disable()
    parser(path)
    gc.enable()


def _each(loads: Callable[[bytes], object], path: Path) -> None:
    deque(map(loads, _documents(path)), maxlen=0)


def _documents(path: Path) -> Iterator[bytes]:
    if path.is_dir():
        yield from (file.read_bytes() for file in path.rglob("*.json"))
        return
    with path.open("rb", _BLOCK_BYTES) as file:
        if path.suffix == ".js":
            file.seek(file.peek().index(b"["))
        yield from file if path.suffix == ".jsonl" else [file.read()]


def _stream(path: Path) -> None:
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES) + file.readline():
            deque(fastsimdjson.loads_many(block), maxlen=0)


def _record_by_record(path: Path) -> None:
    """Holding every record at once takes longer than making them does."""
    with path.open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
    records = data[data.obj.find(b"[") : data.obj.rfind(b"]") + 1]
    deque(fastsimdjson.loads_many(records, format="array"), maxlen=0)
