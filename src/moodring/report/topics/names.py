"""Words that name whom the messages are addressed to, which are no topics."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from moodring.report.topics.sample import Sample
from moodring.text.lexicon import lexicon

_HANDLES, _HANDLE_SHARE, _FEWEST = 100, 0.005, 3
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_DETERMINERS = ("a", "an", "the", "my", "our", "this")
_SHORTEST = 3
_CAPITALISED, _ALWAYS = 0.4, 0.95  # of a word's uses


def addressees(sample: Sample, groups: Sequence[str]) -> set[int]:
    """The families of words in common handles, and of those in groups' names that are written as names."""
    found = pc.extract_regex(sample.texts, r"(?:^|\W)@(?P<name>\w+)").drop_null().field("name").value_counts()
    counts = found.field("counts").to_numpy()
    common = [
        at
        for at in np.argsort(-counts, kind="stable")
        if counts[at] >= max(_HANDLE_SHARE * len(sample), _FEWEST)
    ]
    names = set()
    for handle in found.field("values").take(np.array(common[:_HANDLES], np.int64)).to_pylist():
        names |= {word for word in _in_handle(handle, sample) if not _is_a_thing(word, sample)}
        names.add(handle.casefold())
    for group in groups[:_HANDLES]:
        words = [word for word in re.findall(r"\w+", group.casefold())[:4] if _is_used(word, sample)]
        names |= {word for word in words if _is_written_as_a_name(word, sample)}
        names |= {re.sub(r"\W", "", group.casefold())} - set(words)
    # As in #unitedairlines, or a name's odd spelling.
    openings, known = tuple(name for name in names if len(name) > _SHORTEST + 1), len(lexicon().words)
    names |= {word for word in sample.words[known:] if word.startswith(openings)}
    return {int(sample.families[sample.numbers[name]]) for name in names if name in sample.numbers}


def _in_handle(handle: str, sample: Sample) -> set[str]:
    """The first word is the name, and what follows it may be as plain as "Support"."""
    whole, parts = handle.casefold(), [part.casefold() for part in _WORD.findall(handle)]
    sizes = range(len(whole), _SHORTEST, -1)
    opening = next((whole[:size] for size in sizes if _is_used(whole[:size], sample)), whole)
    later = [part for part in parts if _is_used(part, sample) and _is_written_as_a_name(part, sample)]
    return {"".join(parts[:2]), *(parts[:1] if len(parts) > 1 else [opening]), *later}


def _is_used(word: str, sample: Sample) -> bool:
    return word in sample.numbers and sample.uses[sample.numbers[word]] > 1


def _is_a_thing(word: str, sample: Sample) -> bool:
    """True of the "parcel" in @ParcelCo if people mostly write "my parcel", "the parcel" and the like."""
    if not _is_used(word, sample) or sample.numbers[word] >= len(lexicon().words):
        return False
    before = sample.tokens[:-1][sample.tokens[1:] == sample.numbers[word]]
    return 2 * np.isin(before, [sample.numbers[own] for own in _DETERMINERS]).sum() > len(before)


def _is_written_as_a_name(word: str, sample: Sample) -> bool:
    if sample.numbers[word] >= len(lexicon().words):
        return True
    texts = sample.texts.take(np.unique(sample.owners[sample.tokens == sample.numbers[word]]))

    def count(before: str, spelled: str) -> int:
        return pc.match_substring_regex(texts, rf"(?:{before})(?:{spelled})\b").true_count

    capitals, within = f"{word.title()}|{word.upper()}", "[a-z,] "  # any word may open a sentence
    if count(r"^|[^@\w]", capitals) >= _ALWAYS * len(texts):
        return True
    return count(within, capitals) > _CAPITALISED * count(within, f"{word}|{capitals}")
