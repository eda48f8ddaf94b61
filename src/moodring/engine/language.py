"""The language check. A glance clears nearly all English, and the rest is weighed word by word."""

import numpy as np

from moodring.compiled.jit import direct, int64, kernel
from moodring.compiled.lanes import item
from moodring.engine.evidence import LANGUAGES, Evidence, Rules, Tables, tables_of
from moodring.engine.statuses import DOUBTFUL, OK, UNSUPPORTED_LANGUAGE, screen_bytes, screen_tokens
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

    def read(self, texts: Texts, vocabulary: Vocabulary) -> tuple[np.ndarray, Tokens]:
        """Each text's status, and the tokens of those that are English."""
        statuses = np.empty(texts.rows, np.int32)
        if screen_bytes(texts.data, texts.offsets, statuses):  # spares spelling them out letter by letter
            self._weigh(texts, vocabulary, statuses)
        tokens = vocabulary.encode(texts, skipped=statuses)
        if screen_tokens(*tokens, self.evidence.tokens, statuses):
            self._weigh(texts, vocabulary, statuses)
            _drop_unanswered(*tokens, statuses)
        return statuses, tokens

    def _weigh(self, texts: Texts, vocabulary: Vocabulary, statuses: np.ndarray) -> None:
        letters, normal, words = workspace(texts, vocabulary.version)
        room = Room(
            np.empty(2 * MOST_GROWTH * texts.longest + 2, np.int32),
            np.empty(min(4 * len(words), MOST_SLOTS), np.uint64),
            np.empty(LANGUAGES + 1, np.float64),
        )
        known = (vocabulary.pieces, self._tables, self.rules)
        _settle_doubts(texts.data, texts.offsets, letters, normal, words, *known, room, statuses)


@direct
@kernel
def _settle_doubts(
    data: np.ndarray,
    offsets: np.ndarray,
    letters: Alphabet,
    normal: Normal,
    words: np.ndarray,
    pieces: Pieces,
    tables: Tables,
    rules: Rules,
    room: Room,
    statuses: np.ndarray,
) -> None:
    for row in range(len(statuses)):
        if statuses[row] == DOUBTFUL:
            found = read_words(data, offsets[row], offsets[row + 1], letters, normal, words)
            foreign = is_foreign(normal, words[:found], pieces, tables, rules, room)
            statuses[row] = UNSUPPORTED_LANGUAGE if foreign else OK


@kernel
def _drop_unanswered(ids: np.ndarray, bounds: np.ndarray, statuses: np.ndarray) -> None:
    start = count = int64(0)
    for row in range(len(statuses)):
        end = item(bounds, row + 1)
        kept = end - start if statuses[row] == OK else 0
        for at in range(kept if count < start else 0):
            ids[count + at] = item(ids, start + at)
        start, count = end, count + kept
        bounds[row + 1] = count
