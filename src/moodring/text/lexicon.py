"""What is known of common English words. `python -m recipes.lexicon` makes the file."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

FILE = Path(__file__).with_name("lexicon.parquet")
SUBJECT, FILLER, MOOD = range(3)  # a word's role; only a subject can name a topic


class Lexicon:
    """Words are numbered from the commonest. A family of forms has the number of its first."""

    def __init__(self) -> None:
        table = pq.ParquetFile(FILE).read(use_threads=False)
        self.words: list[str] = table["word"].to_pylist()
        self.frequencies: np.ndarray = 10.0 ** (table["zipf"].to_numpy() / 10 - 9)  # a share of all words
        self.families: np.ndarray = table["family"].to_numpy()
        self.roles: np.ndarray = table["role"].to_numpy()
        self._synonyms = table["synonyms"]

    def synonyms(self, family: int) -> list[int]:
        """The families that mean nearly the same. A number past the last word has none."""
        return self._synonyms[family].as_py() if family < len(self.words) else []


@cache
def lexicon() -> Lexicon:
    return Lexicon()
