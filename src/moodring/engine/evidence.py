"""What the language check knows, as it is stored and as it is looked up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import item, prefetch
from moodring.text.lookup import ABSENT, digest
from moodring.text.scripts import CODE_POINTS
from moodring.text.texts import Texts

STEPS = 8  # in one unit of log-odds
LANGUAGES = 64  # at most
ANY = 0  # stands for every language
_KEY_BITS, _TOP_BITS = 31, 15
_APOSTROPHE = ord("'")


class Evidence(NamedTuple):
    """Log-odds against English, in `STEPS`. A word has an entry for `ANY`, then what some languages add."""

    tokens: np.ndarray  # int8 [tokens]
    words: np.ndarray  # uint32 [entries]: fingerprints, sorted
    languages: np.ndarray  # uint8 [entries]
    odds: np.ndarray  # int8 [entries]
    script_sizes: np.ndarray  # int32 [runs]: all code points, in runs
    scripts: np.ndarray  # uint8 [runs]

    def fit_together(self) -> bool:
        """The kernel checks no bounds, so they are checked before it sees them."""
        entries, runs = len(self.words), len(self.scripts)
        sizes = (len(self.tokens), entries, entries, entries, runs, runs)
        kinds = (np.int8, np.uint32, np.uint8, np.int8, np.int32, np.uint8)
        return (
            [(array.shape, array.dtype) for array in self]
            == [((s,), k) for s, k in zip(sizes, kinds, strict=True)]
            and self.languages.max(initial=0) < LANGUAGES
            and self.words.max(initial=0) < 1 << _KEY_BITS
            and self.script_sizes.sum() == CODE_POINTS
        )


class Rules(NamedTuple):
    """How the evidence is weighed, in log-odds."""

    threshold: float  # that a text in Latin letters must pass
    enough_words: float  # distinct ones. English borrows whole phrases that are shorter
    shortfall: float  # what each word fewer adds to the threshold
    name_weight: float  # of a capitalised word, which may be from anywhere
    tag_weight: float  # of a word in a hashtag, a path or an identifier
    unlisted: float  # the most that the tokens of an unlisted word can say, either way
    script_word: float  # a word in another script
    script_letter: float  # a letter in a script that has no spaces
    latin_word: float  # the least that a word in Latin letters weighs against those two


class Tables(NamedTuple):
    """Evidence, laid out for looking up."""

    tokens: np.ndarray
    entries: np.ndarray  # uint32 [entries + 1, 2]: a fingerprint, then odds above a language's byte
    starts: np.ndarray  # for each value of a fingerprint's top bits, the first entry that reaches it
    scripts: np.ndarray  # [CODE_POINTS]


def tables_of(evidence: Evidence) -> Tables:
    entries = np.full((len(evidence.words) + 1, 2), -1, np.int32).view(
        np.uint32
    )  # the last ends every search
    entries[:-1, 0], entries[:-1, 1] = (
        evidence.words,
        evidence.odds.astype(np.int32) << 8 | evidence.languages,
    )
    starts = np.searchsorted(
        evidence.words, np.arange(1 << _TOP_BITS, dtype=np.uint32) << _KEY_BITS - _TOP_BITS
    )
    scripts = np.repeat(evidence.scripts, evidence.script_sizes)
    return Tables(evidence.tokens, entries, starts.astype(np.int32), scripts)


@step
def _fingerprint(text: np.ndarray, start: int, end: int) -> int:
    return int64(digest(text, start, end, int64(0)) >> np.uint64(64 - _KEY_BITS))


@step
def _search_start(tables: Tables, key: int) -> int:
    return int64(item(tables.starts, key >> _KEY_BITS - _TOP_BITS))


@step
def fetch_early(tables: Tables, text: np.ndarray, start: int, end: int) -> None:
    prefetch(tables.entries, 2 * _search_start(tables, _fingerprint(text, start, end)))


@step
def first_entry(tables: Tables, text: np.ndarray, start: int, end: int) -> int:
    """The word's, or else that of what follows an apostrophe in it, as in "qu'il"."""
    while start < end:
        key = _fingerprint(text, start, end)
        entry = _search_start(tables, key)
        while item(tables.entries, 2 * entry) < key:
            entry += 1
        if item(tables.entries, 2 * entry) == key:
            return entry
        while start < end and item(text, start) != _APOSTROPHE:
            start += 1
        start += 1
    return ABSENT


@step
def odds_of(tables: Tables, entry: int) -> float:
    return (np.int32(item(tables.entries, 2 * entry + 1)) >> 8) / STEPS


@step
def add_word(tables: Tables, first: int, weight: float, totals: np.ndarray) -> None:
    """Add each of a word's entries to its language's total."""
    entry = first
    while item(tables.entries, 2 * entry) == item(tables.entries, 2 * first):
        totals[item(tables.entries, 2 * entry + 1) & 0xFF] += weight * odds_of(tables, entry)
        entry += 1


def fingerprints(words: Sequence[str]) -> np.ndarray:
    """Of words in normal form."""
    texts, found = Texts.from_strings(words), np.empty(len(words), np.uint32)
    _fingerprints(texts.data, texts.offsets, found)
    return found


@kernel
def _fingerprints(data: np.ndarray, offsets: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(found)):
        found[row] = _fingerprint(data, offsets[row], offsets[row + 1])
