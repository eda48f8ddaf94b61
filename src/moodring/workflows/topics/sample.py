"""The messages that topics are learned from, and their words."""

import heapq
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, compress
from os import PathLike

from moodring.datasets.matching import match_key
from moodring.errors import MoodringError
from moodring.model.inputs import chunks
from moodring.text.lexicon import lexicon
from moodring.text.tokeniser import has_words

FEWEST_TEXTS, MOST_TEXTS = 20, 10_000
_CHARACTERS = 1000  # of each message
_READ_CHARACTERS, _MOST_READ = 400, 1_500_000  # by the encoder: of each, and in all, which bounds its time
_HANDLE = re.compile(r"(?<!\w)@(\w+)")
_LINK = re.compile(r"https?://\S+|www\.\S+")
_WORD = re.compile(r"\w+(?:'\w+)?|[^\x00-\x7f\s]")
_COMMON_HANDLE, _SHORTEST_NAME = 0.02, 4  # a share of the messages, and letters


def sample_of(texts: Iterable[str | None], seed: int) -> list[str]:
    """Different messages, drawn evenly from any number in flat memory. Their order makes no difference."""
    if isinstance(texts, str | PathLike):
        raise TypeError("find_topics takes a list or a column of texts: moodring.read gives those of a file")
    kept: set[tuple[int, str]] = set()
    for chunk in chunks(texts):
        readable = has_words(chunk.texts)
        if chunk.missing is not None:
            readable &= ~chunk.missing
        openings = (text[:_CHARACTERS] for text in compress(chunk.texts.strings(), readable))
        kept.update((zlib.crc32(text.encode(), seed), text) for text in openings)
        if len(kept) > 4 * MOST_TEXTS:
            kept = set(heapq.nsmallest(MOST_TEXTS, kept))
    sample = list({match_key(text): text for _, text in heapq.nsmallest(MOST_TEXTS, kept)}.values())
    read = accumulate(min(len(text), _READ_CHARACTERS) for text in sample)
    sample = [text for text, total in zip(sample, read, strict=True) if total <= _MOST_READ]
    if len(sample) < FEWEST_TEXTS:
        raise MoodringError(
            f"finding topics needs at least {FEWEST_TEXTS} different messages, and there are {len(sample)}: "
            "give it hundreds, if you can"
        )
    return sample


def unaddressed(texts: list[str]) -> list[str]:
    """Without links, handles, and the names that common handles start with, or companies would be topics."""
    handles = Counter(handle for text in texts for handle in set(_HANDLE.findall(text.casefold())))
    common = [handle for handle, count in handles.items() if count >= max(_COMMON_HANDLE * len(texts), 3)]
    names = {handle[:size] for handle in common for size in range(_SHORTEST_NAME, len(handle) + 1)}

    def kept(word: re.Match[str]) -> str:
        return "" if word[0].casefold() in names else word[0]

    return [re.sub(r"\w+", kept, _HANDLE.sub("", _LINK.sub("", text))) for text in texts]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'"))


def family_of(word: str) -> str:
    """One word for all the forms of a word, such as "delay" and "delayed"."""
    return _families().get(word) or word.removesuffix("'s").removesuffix("s") or word


@cache
def _families() -> dict[str, str]:
    known = lexicon()
    return {word: known.words[family] for word, family in zip(known.words, known.families, strict=True)}
