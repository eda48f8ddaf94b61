"""The Sentiment140 corpus: six columns and no header."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.dialect import Dialect
from moodring.files.formats.delimited import read_rows
from moodring.files.header import Header
from moodring.files.lines import whole_lines
from moodring.files.posts import ESCAPES
from moodring.files.source import Source

_HEADER = Header(["label", "id", "date", "query", "user", "text"])
_FIRST_ROW = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*"?[024]"?([,;\t])"?\d+"?\1"?\w{3} \w{3} \d\d [\d:]{8} \S+ \d{4}"?\1'
)
_OR_LATIN_1 = "moodring.latin-1"


def recognises(source: Source) -> bool:
    return bool(_FIRST_ROW.match(source.magic))


def read(source: Source) -> Iterator[pa.RecordBatch]:
    first = _FIRST_ROW.match(source.magic)
    for batch in read_rows(source, Dialect(first[1].decode() if first else ",", _HEADER), _blocks(source)):
        text = batch["text"]
        for escape, character in ESCAPES.items():
            text = pc.replace_substring(text, escape, character)
        yield batch.set_column(batch.num_columns - 1, "text", text)


def _blocks(source: Source) -> Iterator[bytes]:
    """The corpus is Latin-1, but for some rows in UTF-8."""
    if source.options.encoding:
        return source.blocks()
    return (
        lines.data.decode("utf-8-sig", _OR_LATIN_1).encode()
        for lines in whole_lines(source, source.unpacked())
    )


def _as_latin_1(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_OR_LATIN_1, _as_latin_1)
