"""fastText's training format: `__label__` labels, then the message."""

import re
from collections.abc import Iterator
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from moodring.errors import MoodringError
from moodring.files.formats import plain
from moodring.files.lines import whole_lines
from moodring.files.source import Source

_PREFIX = "__label__"
_LINE = rf"^[ \t]*(?P<labels>(?:{_PREFIX}\S+(?:[ \t]+|$))*)(?P<text>.*)$"
_TWO_LABELS = re.compile(rf"{_PREFIX}\S+[ \t]+{_PREFIX}".encode())


def recognises(source: Source) -> bool:
    return source.head().lstrip().startswith(_PREFIX.encode())


def read(source: Source) -> Iterator[pa.RecordBatch]:
    """`label` holds lists if any line has several labels, and strings otherwise."""
    several = _has_several_labels(source)
    for batch in plain.read(source):
        lines = batch["text"].filter(pc.match_substring_regex(batch["text"], r"\S"))
        fields = pc.extract_regex(lines, _LINE)
        names = pc.ascii_trim_whitespace(pc.replace_substring(fields.field("labels"), _PREFIX, ""))
        names = pc.if_else(pc.equal(names, ""), None, names)
        labels = pc.ascii_split_whitespace(names)
        if not several and (pc.max(pc.list_value_length(labels)).as_py() or 0) > 1:
            raise MoodringError(
                f"{source.name} has lines with several labels only far in: save it to a file first"
            )
        yield pa.record_batch([fields.field("text"), labels if several else names], ["text", "label"])


def _has_several_labels(source: Source) -> bool:
    with suppress(EOFError):
        return any(_TWO_LABELS.search(lines.data) for lines in whole_lines(source, source.lookahead()))
    return False
