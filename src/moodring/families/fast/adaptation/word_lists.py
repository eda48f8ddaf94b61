"""Blocked and allowed phrases, found among a text's tokens, which have lost their disguises."""

from collections.abc import Callable, Mapping
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np

from moodring.compiled.jit import direct, int64, kernel, step
from moodring.compiled.lanes import item
from moodring.families.fast.adaptation.pairs import find_pair, joined, key_room, pair_slots
from moodring.text.lookup import ABSENT
from moodring.text.pieces import CAPITALS, RESERVED, STRETCH
from moodring.text.tokeniser import Tokens, Vocabulary

UNLISTED, ALLOWED, BLOCKED = range(3)
CERTAIN = 1000.0  # a logit that no correction or threshold outweighs
MARKERS = (CAPITALS, STRETCH)  # they say how a word was written, and are no part of a phrase

Phrase = tuple[int, ...]
Rescore = Callable[[np.ndarray, Tokens], np.ndarray]  # the logits that some rows have with other tokens


class _Trie(NamedTuple):
    opens: np.ndarray  # [tokens]: whether any phrase starts with it
    slots: np.ndarray  # from a node and a token to the next node
    verdicts: np.ndarray  # [nodes]
    endings: np.ndarray  # [tokens]: the letters that it adds to the word before it


class WordLists:
    """A blocked phrase makes the output `flagged` certain. With an allowed one, those in `excused` are at
    most what they would be with the token `stand_in` in its place.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        verdicts: Mapping[Phrase, int],
        stand_in: int,
        flagged: int,
        excused: np.ndarray,
    ) -> None:
        self.verdicts, self.excused = dict(verdicts), excused
        self._stand_in, self._flagged = stand_in, flagged
        if flagged < 0 or (excused < 0).any() or not 0 <= stand_in < len(vocabulary) or not all(verdicts):
            raise ValueError("the word lists do not fit the model")
        self._trie = _trie_of(vocabulary, verdicts)

    def apply(self, tokens: Tokens, logits: np.ndarray, rescore: Rescore) -> None:
        ids, bounds = np.empty_like(tokens.ids), np.empty_like(tokens.bounds)
        rows = np.empty_like(bounds)
        found = _scan(
            *tokens, self._trie, key_room(), self._stand_in, self._flagged, logits, ids, bounds, rows
        )
        if found and len(columns := self.excused[self.excused < logits.shape[1]]):
            rows, bounds = rows[:found], bounds[: found + 1]
            without = rescore(rows, Tokens(ids[: bounds[-1]], bounds))[:, columns]
            cells = rows[:, None], columns
            own = logits[cells]
            logits[cells] = np.where(own == CERTAIN, own, np.minimum(own, without))

    def export(self) -> dict[str, np.ndarray]:
        return {
            "ids": np.fromiter(chain.from_iterable(self.verdicts), np.int32),
            "bounds": np.cumsum([0, *map(len, self.verdicts)], dtype=np.int64),
            "verdicts": np.fromiter(self.verdicts.values(), np.uint8),
            "stand_in": np.array([self._stand_in], np.int64),
            "columns": np.array([self._flagged, *self.excused], np.int64),
        }

    @classmethod
    def restore(
        cls,
        vocabulary: Vocabulary,
        ids: np.ndarray,
        bounds: np.ndarray,
        verdicts: np.ndarray,
        stand_in: np.ndarray,
        columns: np.ndarray,
    ) -> Self:
        phrases = (tuple(ids[start:end].tolist()) for start, end in pairwise(bounds))
        listed = dict(zip(phrases, verdicts.tolist(), strict=True))
        return cls(vocabulary, listed, int(stand_in[0]), int(columns[0]), columns[1:])


def _trie_of(vocabulary: Vocabulary, verdicts: Mapping[Phrase, int]) -> _Trie:
    nodes: dict[tuple[int, int], int] = {}
    ends = []
    for phrase in verdicts:
        node = 0
        for token in phrase:
            node = nodes.setdefault((node, token), len(nodes) + 1)
        ends.append(node)
    opens, marks = np.zeros(len(vocabulary), np.uint8), np.zeros(len(nodes) + 1, np.uint8)
    opens[[phrase[0] for phrase in verdicts]], marks[ends] = True, list(verdicts.values())
    slots = pair_slots(joined(*np.array(list(nodes)).T), np.arange(1, len(marks)))
    endings = [0] * RESERVED + [len(entry) - 1 if entry[0] == " " else 0 for entry in vocabulary.entries]
    return _Trie(opens, slots, marks, np.array(endings, np.int32))


@step
def _word_end(trie: _Trie, ids: np.ndarray, at: int, end: int) -> tuple[int, int]:
    """Where a word whose first token ends at `at` really ends, and how many letters later."""
    letters = int64(0)
    while at < end and (trie.endings[ids[at]] or ids[at] == STRETCH):
        at, letters = at + 1, letters + trie.endings[ids[at]]
    return at, letters


@step
def _longest(trie: _Trie, room: np.ndarray, ids: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """The verdict on the longest phrase at `start`, and its end. One letter more makes no other word."""
    node, verdict, stop = int64(0), int64(UNLISTED), start + 1
    for at in range(start, end):
        if ids[at] in MARKERS:
            continue
        node = find_pair(trie.slots, node, int64(ids[at]), room)
        if node == ABSENT:
            break
        after, letters = _word_end(trie, ids, at + 1, end)
        if trie.verdicts[node] != UNLISTED and letters <= 1:
            verdict, stop = int64(trie.verdicts[node]), after
    return verdict, stop


@direct
@kernel
def _scan(
    ids: np.ndarray,
    bounds: np.ndarray,
    trie: _Trie,
    room: np.ndarray,
    stand_in: int,
    flagged: int,
    logits: np.ndarray,
    kept_ids: np.ndarray,
    kept_bounds: np.ndarray,
    rows: np.ndarray,
) -> int:
    """Flag the texts with a blocked phrase. Copy those with an allowed one, replacing it, and count them."""
    found = kept_bounds[0] = int64(0)
    for text in range(len(bounds) - 1):
        start, end, listed = item(bounds, text), item(bounds, text + 1), False
        for index in range(start, end):
            listed |= item(trie.opens, item(ids, index)) != 0
        at, kept, allowed = start, kept_bounds[found], False
        while listed and at < end:
            verdict, stop = _longest(trie, room, ids, at, end)
            if verdict == BLOCKED and flagged < logits.shape[1]:
                logits[text, flagged] = CERTAIN
            allowed |= verdict == ALLOWED
            for index in range(at, at + 1 if verdict == ALLOWED else stop):
                kept_ids[kept] = stand_in if verdict == ALLOWED else ids[index]
                kept += 1
            at = stop
        if allowed:
            rows[found], kept_bounds[found + 1] = text, kept
            found += 1
    return found
