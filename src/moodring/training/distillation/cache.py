"""A teacher's answers on disk, under digests of the texts, so that each is computed once."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from moodring.errors import MoodringError

_RULES = 1  # raise it when a teacher is given a text in another way, so that no older answer is served
_DIGEST_BYTES = 16
_PATIENCE_SECONDS = 60  # for another run that is writing


def fingerprint(settings: Any, tensors: Mapping[str, np.ndarray]) -> str:
    """Changes with any of a teacher's settings or weights."""
    digest = hashlib.sha256(json.dumps([_RULES, settings], sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name}{tensor.dtype}{tensor.shape}".encode())
        digest.update(np.ascontiguousarray(tensor).data)
    return digest.hexdigest()[: 2 * _DIGEST_BYTES]


class Cache:
    """One SQLite file for each teacher."""

    def __init__(self, folder: Path | None, identity: str) -> None:
        folder = folder or Path.home() / ".cache" / "moodring" / "teachers"
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise MoodringError(
                f"cannot keep the teacher's answers in {folder} ({error.strerror}): name another with --cache"
            ) from None
        self.path = folder / f"{identity}.sqlite"
        with self._open() as table:
            table.execute(
                "CREATE TABLE IF NOT EXISTS answers (digest BLOB PRIMARY KEY, logits) WITHOUT ROWID"
            )

    def read(self, texts: Sequence[str], labels: int) -> np.ndarray:
        """`[texts, labels]`, with NaN for those not yet answered."""
        logits = np.full((len(texts), labels), np.nan, np.float32)
        with self._open() as table:
            for row, text in zip(logits, texts, strict=True):
                found = table.execute(
                    "SELECT logits FROM answers WHERE digest = ?", [_digest(text)]
                ).fetchone()
                if found and len(found[0]) == row.nbytes:
                    row[:] = np.frombuffer(found[0], "<f4")
        return logits

    def write(self, texts: Sequence[str], logits: np.ndarray) -> None:
        rows = zip(map(_digest, texts), map(bytes, logits.astype("<f4")), strict=True)
        with self._open() as table:
            table.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _PATIENCE_SECONDS)) as connection, connection:
                yield connection
        except sqlite3.Error as error:
            raise MoodringError(
                f"cannot use the cache {self.path} ({error}): delete it, or name another folder with --cache"
            ) from None


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_DIGEST_BYTES).digest()
