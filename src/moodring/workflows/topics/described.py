"""Sorting messages into the topics that a user describes.

Keywords are mostly right, but miss most messages. So the messages that have them, or are very like a topic's
description, teach a classifier of meanings. It is held back from fitting them closely, and so finds the rest.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from moodring.errors import MoodringError
from moodring.model.labels import fold
from moodring.workflows.topics.clusters import NO_TOPIC
from moodring.workflows.topics.naming import OTHER
from moodring.workflows.topics.neighbours import neighbourhoods
from moodring.workflows.topics.sample import family_of, words_of

_SURE_LIKENESS, _SURE_WITHOUT_KEYWORDS = 0.4, 0.22  # cosines with a description that count as a keyword
_COST = 400  # the inverse of the classifier's regularisation, over all the texts
_NEIGHBOURS_SHARE = 0.3
_KEYWORD_BONUS = 0.3  # in log odds against `other`


class Described(NamedTuple):
    name: str
    keywords: list[str]

    @property
    def cues(self) -> list[str]:
        return list(dict.fromkeys([self.name.replace("_", " "), *self.keywords]))


def read_topics(topics: Any) -> list[Described]:
    """From a mapping of names to keywords, or from names alone. A bare `other` is there anyway."""
    if isinstance(topics, str) or not isinstance(topics, Iterable):
        raise TypeError('topics must map names to keywords, as in {"billing": ["refund", "invoice"]}')
    pairs = topics.items() if isinstance(topics, Mapping) else ((name, ()) for name in topics)
    found: dict[str, Described] = {}
    for name, keywords in pairs:
        topic = _topic(name, keywords)
        if fold(topic.name) in found:
            raise MoodringError(f"the topic {topic.name!r} is given twice: put all its keywords in one")
        found[fold(topic.name)] = topic
    if found.pop(OTHER, Described(OTHER, [])).keywords:
        raise MoodringError(f"{OTHER!r} is for messages that fit no topic, so it takes no keywords")
    if not found:
        raise MoodringError("no topic is described: name at least one, or leave them to be found")
    return list(found.values())


def keyword_hits(texts: list[str], topics: list[Described]) -> np.ndarray:
    """`[texts, topics]`: how many of the topic's keywords, or its name, a text has in any form."""
    cues = [{_folded(cue) for cue in topic.cues if words_of(cue)} for topic in topics]
    return np.array([[sum(cue in text for cue in own) for own in cues] for text in map(_folded, texts)])


def sort(
    hits: np.ndarray, vectors: np.ndarray, topics: list[Described], encode: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    """Each text's topic, or `NO_TOPIC`."""
    names, wholes = [topic.cues[0] for topic in topics], [", ".join(topic.cues) for topic in topics]
    descriptions, centre = normalize(encode(names) + encode(wholes)), vectors.mean(axis=0)
    places = normalize(vectors - centre)
    sure = [_SURE_LIKENESS if topic.keywords else _SURE_WITHOUT_KEYWORDS for topic in topics]
    seeds = _best(places @ descriptions.T - sure + np.minimum(hits, 2))
    leads = _leads(places, seeds, np.vstack([np.zeros_like(centre), normalize(descriptions - centre)]))
    leads += _NEIGHBOURS_SHARE * (neighbourhoods(places) @ leads - leads)
    return _best(leads + _KEYWORD_BONUS * (hits > 0))


def _leads(places: np.ndarray, seeds: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """`[texts, topics]` of log odds against `other`. `examples` has one of it, then one of each topic."""
    classifier = LogisticRegression(C=_COST / len(places), class_weight="balanced", max_iter=500)
    classifier.fit(np.vstack([places, examples]), np.append(seeds, NO_TOPIC + np.arange(len(examples))))
    odds = classifier.predict_log_proba(places)
    return odds[:, 1:] - odds[:, :1]


def _topic(name: Any, keywords: Any) -> Described:
    if isinstance(keywords, str):
        raise TypeError(f"the keywords of {name!r} must be a list, not one string")
    words = list(keywords if keywords is not None else ())
    if not all(isinstance(word, str) for word in (name, *words)):
        raise TypeError(f"the topic {name!r} and its keywords must be text")
    if not name.strip():
        raise MoodringError("a topic has no name")
    return Described(" ".join(name.split()), [word.strip() for word in words if word.strip()])


def _folded(text: str) -> str:
    return f" {' '.join(map(family_of, words_of(text)))} "


def _best(scores: np.ndarray) -> np.ndarray:
    return np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), NO_TOPIC)
