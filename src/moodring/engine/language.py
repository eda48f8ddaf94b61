"""The language check. A sum over the token ids clears nearly all English, and the rest is weighed by word."""

import numpy as np

from moodring.compiled.jit import int64, kernel
from moodring.compiled.lanes import item
from moodring.engine.evidence import LANGUAGES, Evidence, Rules, Tables, tables_of
from moodring.engine.weighing import MOST_SLOTS, Room, is_foreign
from moodring.text.characters import MOST_GROWTH
from moodring.text.normalise import Alphabet, Normal
from moodring.text.pieces import Pieces
from moodring.text.texts import Texts
from moodring.text.tokeniser import Tokens, Vocabulary, read_words, workspace


class LanguageCheck:
    def __init__(self, evidence: Evidence, rules: Rules) -> None:
        if not evidence.fit_together():
            raise ValueError("the language check's tensors do not fit together")
        self.evidence, self.rules = evidence, Rules(*map(float, rules))
        self._tables = tables_of(evidence)

    def foreign(self, texts: Texts, vocabulary: Vocabulary, tokens: Tokens) -> np.ndarray:
        """The rows that are not English. `tokens` are the vocabulary's for these texts."""
        rows = np.empty(texts.rows, np.int64)
        rows = rows[: _doubtful(self.evidence.tokens, *tokens, rows)]
        if not len(rows):
            return rows
        letters, normal, words = workspace(texts)
        room = Room(
            np.empty(2 * MOST_GROWTH * texts.longest + 2, np.int32),
            np.empty(min(4 * len(words), MOST_SLOTS), np.uint64),
            np.empty(LANGUAGES, np.float64),
        )
        known = (vocabulary.pieces, self._tables, self.rules)
        return rows[: _confirm(texts.data, texts.offsets, letters, normal, words, *known, room, rows)]


@kernel
def _doubtful(odds: np.ndarray, ids: np.ndarray, bounds: np.ndarray, rows: np.ndarray) -> int:
    """Fill `rows` with the texts whose tokens speak against English on the whole; return how many."""
    count = int64(0)
    for row in range(len(rows)):
        summed = int64(0)
        for at in range(item(bounds, row), item(bounds, row + 1)):
            summed += item(odds, item(ids, at))
        rows[count] = row
        count += summed > 0
    return count


@kernel
def _confirm(
    data: np.ndarray,
    offsets: np.ndarray,
    letters: Alphabet,
    normal: Normal,
    words: np.ndarray,
    pieces: Pieces,
    tables: Tables,
    rules: Rules,
    room: Room,
    rows: np.ndarray,
) -> int:
    """Keep those of `rows` that are foreign; return how many."""
    count = int64(0)
    for index in range(len(rows)):
        row = rows[count] = rows[index]
        found = read_words(data, offsets[row], offsets[row + 1], letters, normal, words)
        count += is_foreign(normal, words[:found], pieces, tables, rules, room)
    return count
