"""Naming topics by the words and phrases that set their messages apart."""

from collections import Counter, defaultdict
from functools import cache
from itertools import count, pairwise

import numpy as np

from moodring.text.lexicon import FILLER, MOOD, SUBJECT, lexicon
from moodring.workflows.topics.sample import family_of, words_of

OTHER = "other"
_PHRASES, _IN_NAME = 6, 3
_MANY_TERMS = 400  # about twenty messages, among which two may share a phrase by chance
_NAMED_SHARE = 0.2  # of the best phrase's score
_AS_PHRASE = 0.4  # a word is shown in a phrase that has this share of its uses
_BOUND = 0.4  # a filler ends a phrase, as in "top up", that has this share of its uses

Term = tuple[str, ...]  # one family of words, or two in a row


def phrases_of(texts: list[str], topics: np.ndarray, topic_count: int) -> list[list[tuple[str, float]]]:
    """For each topic, what stands out in its messages, with a score, the best first."""
    spellings: dict[Term, Counter[str]] = defaultdict(Counter)
    held: dict[int, Counter[Term]] = defaultdict(Counter)
    for text, topic in zip(texts, topics.tolist(), strict=True):
        words = words_of(text)
        terms = {tuple(map(family_of, run)): " ".join(run) for run in [*zip(words), *pairwise(words)]}
        held[topic].update(terms.keys())
        for term, spelling in terms.items():
            spellings[term][spelling] += 1
    everywhere = Counter({term: own.total() for term, own in spellings.items()})
    return [
        [
            (spellings[term].most_common(1)[0][0], score)
            for term, score in _standing_out(held[topic], everywhere, float(np.mean(topics == topic)))
        ]
        for topic in range(topic_count)
    ]


def names_of(phrases: list[list[tuple[str, float]]]) -> list[str]:
    """No two are the same, and none is `other`."""
    names = [OTHER]
    for own in phrases:
        best = [phrase for phrase, score in own[:_IN_NAME] if score >= _NAMED_SHARE * own[0][1]]
        name = ", ".join(best) or "mixed"
        numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
        names.append(next(each for each in numbered if each not in names))
    return names[1:]


def _standing_out(here: Counter[Term], everywhere: Counter[Term], share: float) -> list[tuple[Term, float]]:
    """Subjects; or words of mood, for a topic such as thanks, whose messages have little else in common."""
    fewest = 2 if here.total() < _MANY_TERMS else 3
    scores = {
        term: float(uses * np.log(uses / (share * everywhere[term])))
        for term, uses in here.items()
        if len(term) == 1 and uses >= fewest and _role(term[0]) != FILLER
    }
    ranked = sorted((term for term in scores if scores[term] > 0), key=lambda term: -scores[term])
    subjects = [term for term in ranked if _role(term[0]) == SUBJECT]
    has_subject = subjects and scores[subjects[0]] >= _NAMED_SHARE * scores[ranked[0]]
    pairs = [term for term, uses in here.most_common() if uses >= fewest and _is_phrase(term, everywhere)]
    chosen: list[tuple[Term, float]] = []
    for term in (subjects if has_subject else ranked)[: 2 * _PHRASES]:
        shown = {word for own, _ in chosen for word in own}
        if term[0] not in shown:
            own = (pair for pair in pairs if term[0] in pair and here[pair] >= _AS_PHRASE * here[term])
            chosen.append((next(own, term), scores[term]))
    return chosen[:_PHRASES]


def _is_phrase(term: Term, everywhere: Counter[Term]) -> bool:
    if len(term) != 2 or term[0] == term[1] or _role(term[0]) != SUBJECT or _role(term[1]) == MOOD:
        return False
    return _role(term[1]) == SUBJECT or everywhere[term] >= _BOUND * everywhere[term[1:]]


def _role(word: str) -> int:
    return _roles().get(word, SUBJECT if len(word) > 2 and word.isalpha() else FILLER)


@cache
def _roles() -> dict[str, int]:
    return dict(zip(lexicon().words, lexicon().roles.tolist(), strict=True))
