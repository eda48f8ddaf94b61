"""What the readers of JSON exports share: finding the records, and turning them into batches."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from moodring.errors import MoodringError
from moodring.files.json_records import first_records, is_json, parse, records
from moodring.files.posts import Post, post_batches
from moodring.files.source import Source

R = TypeVar("R")


class Record(msgspec.Struct, gc=False):
    """The few fields of a platform's object that are needed. The decoder skips the rest unread."""


@dataclass(frozen=True)
class JsonExport(Generic[R]):
    record: type[R]
    looks_like: Callable[[dict[str, Any]], bool]
    posts: Callable[[list[R]], list[Post]]
    # The keys that may hold the array of records; None where the records are the file.
    keys: Sequence[str | None] = (None,)
    # Marks a document with its records under the first key, even if there are none near its start.
    signature: re.Pattern[bytes] | None = None

    def recognises(self, source: Source) -> bool:
        return is_json(source) and bool(self._keys_in(source))

    def read(self, *sources: Source) -> Iterator[pa.RecordBatch]:
        has_text = False
        for batch in post_batches(self._posts_in(sources)):
            has_text = has_text or bool(pc.max(pc.binary_length(batch["text"])).as_py())
            yield batch
        if not has_text and not any(map(self._keys_in, sources)):
            first = sources[0]
            raise MoodringError(f"{first.name} has no messages in the format {first.options.format}")

    def _posts_in(self, sources: Sequence[Source]) -> Iterator[list[Post]]:
        decoder = msgspec.json.Decoder(self.record)
        for source in sources:
            key = self.keys[0] if len(self.keys) == 1 else (self._keys_in(source) or self.keys)[0]
            for lines in records(source, key):
                yield parse(source, lines, lambda data: self.posts(decoder.decode_lines(data)))

    def _keys_in(self, source: Source) -> Sequence[str | None]:
        if self.signature is not None and self.signature.match(source.head()):
            return self.keys[:1]
        return [
            key
            for key in self.keys
            if any(
                isinstance(record, dict) and self.looks_like(record) for record in first_records(source, key)
            )
        ]


def has(record: Any, *keys: str) -> bool:
    return isinstance(record, dict) and all(key in record for key in keys)
