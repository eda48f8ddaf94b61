"""What the readers of JSON exports share: finding the records, and turning them into batches."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import pyarrow as pa

from moodring.errors import MoodringError
from moodring.files.json_records import first_records, is_json, parse, records
from moodring.files.posts import Post, post_batch
from moodring.files.source import Source

R = TypeVar("R")


class Record(msgspec.Struct, gc=False):
    """The few fields of a platform's object that are needed. The decoder skips the rest unread."""


@dataclass(frozen=True)
class JsonExport(Generic[R]):
    record: type[R]
    looks_like: Callable[[dict[str, Any]], bool]
    # The messages in one record, with None for each event that is not one, such as a join.
    posts: Callable[[R], Iterable[Post | None]]
    # A pattern for the keys whose arrays hold the records, where they are not the file itself.
    under: str | None = None
    # Marks a document with such a key, even if there are no records near its start.
    signature: bytes = rb"(?!)"

    def recognises(self, source: Source) -> bool:
        return is_json(source) and (
            bool(re.match(self.signature, source.head()))
            or any(self._is_under(source, key) for key in {None, self.under})
        )

    def read(self, *sources: Source) -> Iterator[pa.RecordBatch]:
        if not any(map(self.recognises, sources)):
            raise MoodringError(
                f"{sources[0].name} has no messages in the format {sources[0].options.format}"
            )
        decode = msgspec.json.Decoder(self.record).decode_lines

        def posts_in(data: bytes) -> list[Post | None]:
            return [post for record in decode(data) for post in self.posts(record)]

        yield post_batch(sources[0], [])
        for source in sources:
            is_document = re.match(self.signature, source.head()) or self._is_under(source, self.under)
            key = self.under if is_document and not self._is_under(source, None) else None
            for lines in records(source, key):
                yield post_batch(source, parse(source, lines, posts_in))

    def _is_under(self, source: Source, key: str | None) -> bool:
        return any(isinstance(each, dict) and self.looks_like(each) for each in first_records(source, key))


def has(record: Any, *keys: str) -> bool:
    return isinstance(record, dict) and all(key in record for key in keys)
