"""Choosing a dozen topics from a sample: words that stand out from everyday English, with their synonyms."""

from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from moodring.report.topics.sample import Sample
from moodring.text.lexicon import MOOD, SUBJECT, lexicon

TOPICS, PHRASES = 12, 4
IN_GENERAL = " in general"
_FOR_COMPLAINTS = 9  # the rest are chosen for praise, unless there is little of it
# What a message counts for, by its side: not judged, negative, neither and positive.
_COMPLAINTS, _PRAISE = np.array([0, 1, 0.2, 0.03]), np.array([0, 0.3, 0.15, 1])
_CANDIDATES = 120
_FEWEST, _LEAST_SHARE = 3, 0.002  # of messages
_MOST_SURPRISE = 3.5  # the logarithm of how much commoner a word is than in English
_COVERED = 0.4  # what a message counts for once it has a topic
# A candidate with this share of its messages in one topic says nothing new. A wide one must have nearly all.
_INSIDE, _WHOLLY_INSIDE = 0.6, 0.95
_EVERYWHERE, _FAR_AHEAD, _ACCOMPANIED, _JUDGED_DIRECTLY = 0.15, 1.7, 0.1, 0.25
_NAMES_BY_PHRASE, _NAMED_SHARE, _WORDS_IN_NAME = 0.45, 0.12, 3
_PARTICLES, _BEFORE = ("up", "out", "in", "off", "down", "back"), ("on",)
_MISSPELT, _OPENING = 0.85, 3


_Phrase = tuple[tuple[int, int], int]  # two words, and how often they are used


class Found(NamedTuple):
    name: str
    families: list[int]
    phrases: list[str]
    is_general: bool = False  # it has only the messages that no other topic has


class _Candidate(NamedTuple):
    families: list[int]
    messages: np.ndarray  # bool
    surprise: float


def find_topics(sample: Sample, names: Collection[int]) -> list[Found]:
    """No family in `names` is part of a topic."""
    phrases, uses = _phrases(sample, names), np.bincount(sample.families, sample.uses)
    surprise = np.log(np.maximum(uses, 1) / max(len(sample.tokens), 1) / np.maximum(sample.usual, 1e-9))
    surprise = np.clip(surprise, 0, _MOST_SURPRISE)
    scores = sample.counts((_COMPLAINTS + _PRAISE / 3)[sample.sides])[: len(uses)] * surprise
    scores[list(names)] = 0
    best = [family for family in np.argsort(-scores, kind="stable")[:_CANDIDATES].tolist() if scores[family]]
    setting = _setting(sample, best)
    taken = {*names, *setting}
    candidates: list[_Candidate] = []
    commonest = phrases.most_common(_CANDIDATES)
    unknown = {
        start: list(own) for start, own in groupby(sample.words[len(lexicon().words) :], itemgetter(slice(2)))
    }
    for family in best:
        if family not in taken:
            families = _gathered(family, _partners(family, commonest, uses, sample), taken)
            families += _joined(family, commonest, uses, sample, taken | {*families})
            if len(candidates) < _CANDIDATES // 4:
                misspelt = set().union(
                    *(_misspellings(one, unknown, sample) for one in families if uses[one])
                )
                families += sorted(misspelt - taken - {*families})
            taken.update(families)
            mean = np.average(surprise[families], weights=uses[families])
            candidates.append(_Candidate(families, sample.messages_with(families), float(mean)))
    chosen = _chosen(candidates, sample, TOPICS - len(setting))
    general = [Found(sample.words[sample.form(one)] + IN_GENERAL, [one], [], True) for one in setting]
    return [_described(one, sample, phrases, uses) for one in chosen] + general


def _phrases(sample: Sample, names: Collection[int]) -> Counter[tuple[int, int]]:
    """Pairs of words that follow each other: two subjects, or one with a particle, as in "top up"."""
    subjects = (sample.roles == SUBJECT) & ~np.isin(sample.families, list(names))
    subjects[len(lexicon().words) :] = False  # an unknown word makes no plain name
    before, after = subjects.copy(), subjects.copy()
    before[[sample.numbers[word] for word in _BEFORE]] = True
    after[[sample.numbers[word] for word in _PARTICLES]] = True
    first, second = sample.tokens[:-1], sample.tokens[1:]
    wanted = before[first] & after[second] & (subjects[first] | subjects[second]) & (first != second)
    wanted &= np.diff(sample.owners) == 0
    pairs, counts = np.unique(np.int64(len(subjects)) * first[wanted] + second[wanted], return_counts=True)
    common = zip(pairs[counts >= _FEWEST].tolist(), counts[counts >= _FEWEST].tolist(), strict=True)
    return Counter({divmod(pair, len(subjects)): count for pair, count in common})


def _setting(sample: Sample, best: list[int]) -> list[int]:
    """A word such as an airline's "flight", which comes with most topics and is seldom what is judged."""
    if len(sample) < _CANDIDATES or len(best) <= TOPICS:
        return []
    counts = sample.counts(np.ones(len(sample)))
    family, second = sorted(best, key=lambda family: -counts[family])[:2]
    if counts[family] < max(_EVERYWHERE * len(sample), _FAR_AHEAD * counts[second]):
        return []
    own = sample.messages_with([family])
    accompanies = np.median([own[sample.messages_with([other])].mean() for other in best[: 2 * TOPICS]])
    moody = sample.roles[sample.tokens] == MOOD
    near_mood = np.convolve(moody, [1, 1, 1, 0, 1, 1, 0], "same") > 0  # as in "good X" and "X was very good"
    judged = near_mood[sample.families[sample.tokens] == family].mean()
    return [family] if accompanies >= _ACCOMPANIED and judged < _JUDGED_DIRECTLY else []


def _partners(family: int, commonest: list[_Phrase], uses: np.ndarray, sample: Sample) -> list[int]:
    """The families that mostly stand with this one, as "customer" may with "service"."""
    together: Counter[int] = Counter()
    for pair, count in commonest:
        first, second = (sample.families.item(word) for word in pair)
        if family in (first, second) and all(sample.roles[word] == SUBJECT for word in pair):
            together[first + second - family] += count
    return [
        other for other, count in together.items() if count >= _NAMES_BY_PHRASE * uses[[family, other]].max()
    ]


def _joined(
    family: int, commonest: list[_Phrase], uses: np.ndarray, sample: Sample, taken: set[int]
) -> list[int]:
    """The family of a word's usual phrase when it is written as one word, as "topup" is."""
    usual = [pair for pair, count in commonest if count >= _NAMES_BY_PHRASE * uses[family]]
    words = ["".join(sample.words[word] for word in pair) for pair in usual if _has(pair, [family], sample)]
    found = [sample.numbers[word] for word in words if word in sample.numbers]
    return sorted({sample.families.item(word) for word in found if sample.roles[word] == SUBJECT} - taken)


def _gathered(family: int, partners: list[int], taken: set[int]) -> list[int]:
    own = [family, *partners]
    synonyms = [other for one in own for other in lexicon().synonyms(one)]
    return [one for one in dict.fromkeys(own + synonyms) if one not in taken]


def _chosen(candidates: list[_Candidate], sample: Sample, most: int) -> list[_Candidate]:
    """In turn, the one that says most about the messages that have no topic yet."""
    fewest = max(_FEWEST, _LEAST_SHARE * len(sample))
    left = [(one, np.flatnonzero(one.messages)) for one in candidates if one.messages.sum() >= fewest]
    chosen: list[_Candidate] = []
    worth = np.ones(len(sample))
    while left and len(chosen) < most:
        weights = worth * (_COMPLAINTS if len(chosen) < _FOR_COMPLAINTS else _PRAISE)[sample.sides]
        best, rows = max(left, key=lambda item: item[0].surprise * weights[item[1]].sum())
        chosen.append(best)
        worth[rows] = _COVERED
        inside = _INSIDE if best.messages.mean() < _EVERYWHERE else _WHOLLY_INSIDE
        left = [(one, rows) for one, rows in left if best.messages[rows].mean() < inside]
    return chosen


def _described(
    chosen: _Candidate, sample: Sample, phrases: Counter[tuple[int, int]], uses: np.ndarray
) -> Found:
    families = sorted(chosen.families, key=lambda family: -uses[family])
    own = [(pair, count) for pair, count in phrases.most_common() if _has(pair, families, sample)]
    parts: list[tuple[int, ...]] = []
    for family in families:
        word = sample.words[sample.form(family)]
        # "payment / pay" and "top up / topup" would say one thing twice.
        openings = {sample.words[one][:_OPENING] for part in parts for one in part}
        is_named = word[:_OPENING] in openings or any(_has(part, [family], sample) for part in parts)
        if not is_named and (not parts or uses[family] >= _NAMED_SHARE * uses[families].sum()):
            pair, count = next((item for item in own if _has(item[0], [family], sample)), ((), 0))
            parts.append(pair if count >= _NAMES_BY_PHRASE * uses[family] else (sample.form(family),))
    parts = [part for part in parts if not any({*part} < {*other} for other in parts)]
    name = " / ".join(_spelled(part, sample) for part in parts[:_WORDS_IN_NAME])
    telling = [pair for pair, _ in own if pair not in parts and (sample.roles[list(pair)] == SUBJECT).all()]
    return Found(name, families, [_spelled(pair, sample) for pair in telling[:PHRASES]])


def _has(words: tuple[int, ...], families: list[int], sample: Sample) -> bool:
    return any(sample.families.item(word) in families for word in words)


def _spelled(words: tuple[int, ...], sample: Sample) -> str:
    return " ".join(sample.words[word] for word in words)


def _misspellings(family: int, unknown: dict[str, list[str]], sample: Sample) -> set[int]:
    """The families of unknown words that are nearly this one. Short words are too easily alike."""
    word = sample.words[sample.form(family)]
    close = get_close_matches(word, unknown.get(word[:2], []), 10, _MISSPELT) if len(word) > 5 else []
    return {sample.families.item(sample.numbers[other]) for other in close}
