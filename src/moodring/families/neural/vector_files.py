"""Reading word vectors from a GloVe or word2vec file."""

import logging
import zlib
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

import numpy as np

from moodring.errors import MoodringError, needs_gensim

log = logging.getLogger(__name__)


def read_vectors(path: Path, wanted: Set[str], others: int = 0) -> dict[str, np.ndarray]:
    """The wanted words' vectors and the first `others` besides. Case is ignored: the first spelling wins."""
    if not path.expanduser().is_file():
        raise MoodringError(f"there is no vector file {path}")
    entries = _binary if ".bin" in path.suffixes else _text
    found: dict[str, np.ndarray] = {}
    try:
        for spelling, numbers in entries(str(path.expanduser().absolute())):
            word = spelling.lower()
            if word not in found and (word in wanted or others > 0):
                others -= word not in wanted
                found[word] = np.array(numbers, np.float32)
                if not np.isfinite(found[word]).all():
                    raise ValueError(f"the vector of {word!r} is not finite")
    except (ValueError, EOFError, OSError, MemoryError, zlib.error) as error:
        raise MoodringError(
            f"{path} is damaged, or is not a GloVe or word2vec file: {str(error)[:100]}"
        ) from error
    covered = len(wanted & found.keys())
    if not covered:
        raise MoodringError(f"{path} has none of the texts' words: give vectors for their language")
    log.info(f"{path.name} has vectors for {covered:,} of {len(wanted):,} words")
    return found


def _binary(path: str) -> Iterator[tuple[str, Any]]:
    with needs_gensim():
        from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
    return ((word, vectors[word]) for word in vectors.index_to_key if word is not None)


def _text(path: str) -> Iterator[tuple[str, Any]]:
    """gensim's reader parses every number of every word, and refuses GloVe's words that have spaces."""
    with needs_gensim():
        from gensim import utils

    promised, size, seen = None, 0, 0
    with utils.open(path, "rb") as file:  # unpacks .gz and .bz2
        for number, line in enumerate(file, 1):
            word, *numbers = line.rstrip().split(b" ")
            name = word.decode("utf-8-sig", "replace")
            if number == 1 and len(numbers) == 1 and name.isdecimal():  # word2vec's header
                promised, size = int(name), int(numbers[0])
            elif word or numbers:
                size, seen = size or len(numbers), seen + 1
                if len(numbers) > size and not _is_number(numbers[0]):  # a phrase, which no token matches
                    continue
                if not 0 < len(numbers) == size:
                    raise ValueError(f"line {number:,} has {len(numbers)} numbers, not {size or 'a vector'}")
                yield name, numbers
    if not seen or promised not in (None, seen):
        raise ValueError(
            f"it has {seen:,} vectors" + (f" of the {promised:,} it announces" if promised else "")
        )


def _is_number(field: bytes) -> bool:
    return field.lstrip(b"-.")[:1].isdigit()
