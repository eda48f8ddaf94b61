"""Files of any length in each format, with real tweets as their messages and random authors and times."""

import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

_FIRST_ID, _FIRST_SECOND = 1_765_012_345_678_901_237, 1_710_300_000
_AUTHORS = 50_000
_ROWS_AT_ONCE = 100_000
_CLOCKS = {
    "iso": "%Y-%m-%dT%H:%M:%S",
    "x_time": "%a %b %d %H:%M:%S +0000 %Y",
    "chat_time": "%d/%m/%Y, %H:%M:%S",
}

Make = Callable[[Path, Sequence[str], int], None]


def in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


@dataclass(frozen=True)
class Sample:
    """A file that repeats `template`, in which «text 2» stands for the text of its third message."""

    template: str
    spell: Callable[[str], str] = in_json
    opening: str = ""
    separator: str = "\n"
    closing: str = ""

    def __call__(self, path: Path, texts: Sequence[str], rows: int) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.write(self.opening)
            for number, filled in enumerate(self.filled(texts, rows)):
                file.write(self.separator * (number > 0) + filled)
            file.write(self.closing + "\n")

    def filled(self, texts: Sequence[str], rows: int) -> Iterator[str]:
        pieces = re.split(r"«(\w+) (\d+)»", self.template)
        slots = 1 + max(map(int, pieces[2::3]))
        spelled = pa.array([self.spell(" ".join(text.splitlines())) for text in texts])
        step = _ROWS_AT_ONCE // slots * slots
        for first in range(0, rows, step):
            numbers = np.arange(first, min(first + step, rows // slots * slots))
            fields = _fields(spelled, numbers)
            parts = [pieces[0]]
            for name, slot, between in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
                parts += [fields(name)[int(slot) :: slots], between]
            yield from pc.binary_join_element_wise(*parts, "").to_pylist()


def _fields(texts: pa.Array, numbers: np.ndarray) -> Callable[[str], pa.Array]:
    random = np.random.default_rng(numbers[:1])
    seconds = _FIRST_SECOND + 20 * numbers + random.integers(20, size=len(numbers))
    figures = {
        "id": _FIRST_ID + 4099 * numbers,
        "number": numbers,
        "person": 100_000 + random.integers(_AUTHORS, size=len(numbers)),
        "seconds": seconds,
        "millis": random.integers(100, 1000, len(numbers)),
    }

    @cache
    def field(name: str) -> pa.Array:
        if name in _CLOCKS:
            return pc.strftime(pa.array(seconds, pa.timestamp("s")), _CLOCKS[name])
        return texts.take(numbers % len(texts)) if name == "text" else pa.array(figures[name]).cast("string")

    return field


def in_turn(records: Sequence[str], separator: str = "\n") -> str:
    """A template in which each record has a message of its own. A field written "«#id»" is a number."""
    bare = (re.sub(r'"«#([^"]*)"', r"«\1", record) for record in records)
    return separator.join(re.sub(r"«(\w+)»", rf"«\1 {slot}»", record) for slot, record in enumerate(bare))


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _in_csv(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search('[",]', text) else text


def _parquet(path: Path, texts: Sequence[str], rows: int) -> None:
    fields = _fields(pa.array(texts), np.arange(rows))
    table = pa.table({"id": fields("id").cast("int64"), "text": fields("text")})
    parquet.write_table(table, path, use_dictionary=False)  # the texts repeat, and a real file's do not


TABLES: dict[str, Make] = {
    "table.csv": Sample(in_turn(["«id»,«text»"]), _in_csv, opening="id,text\n"),
    "table.jsonl": Sample(in_turn(['{"id":"«id»","text":"«text»"}'])),
    "table.parquet": _parquet,
    "lines.txt": Sample(in_turn(["«text»"]), str),
    "sentiment140.csv": Sample(
        in_turn(['"0","«number»","«x_time»","NO_QUERY","someone_«person»","«text»"']),
        lambda text: escaped(text).replace('"', "&quot;"),
    ),
}
