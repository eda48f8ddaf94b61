"""Telling which topics each message has: by its words, or by a user's model."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.engine.threads import map_chunks, thread_count
from moodring.model.model import Model
from moodring.report.ledger import holding
from moodring.report.settings import TOPIC
from moodring.report.topics.finding import IN_GENERAL, PHRASES, find_topics
from moodring.report.topics.sample import Sample
from moodring.text.pieces import RESERVED
from moodring.text.texts import Texts

_BYTES_AT_ONCE = 1 << 19


def is_vague(name: str | None) -> bool:
    """True of the topics that take what is left."""
    return name == "other" or (name or "").endswith(IN_GENERAL)


class Theme(NamedTuple):
    name: str
    words: list[str]
    phrases: list[str]


class Sorter(Protocol):
    themes: list[Theme]

    def sort(self, texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a theme's number and the place of a text that has it, as two arrays."""


class WordSorter:
    """A message has each topic that it has a word of."""

    def __init__(self, sample: Sample, names: Collection[int], threads: int | None) -> None:
        self._threads = thread_count(threads)
        self._vocabulary, self.themes = sample.vocabulary, []
        self._bits = np.zeros(len(self._vocabulary), np.uint16)
        self._specific = np.uint16(0)
        for bit, found in enumerate(find_topics(sample, names)):
            words = np.flatnonzero(np.isin(sample.families, found.families))
            self._bits[RESERVED + words] |= 1 << bit
            self._specific |= np.uint16((not found.is_general) << bit)
            used = [
                word for word in words[np.argsort(-sample.uses[words], kind="stable")] if sample.uses[word]
            ]
            self.themes.append(Theme(found.name, [sample.words[word] for word in used], found.phrases))

    def sort(self, texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        parts = map_chunks(self._marks, Texts.from_arrow(texts).parts(_BYTES_AT_ONCE), self._threads)
        marked = np.concatenate(parts)
        marked = np.where(marked & self._specific, marked & self._specific, marked)
        (places,) = marked.nonzero()
        themes, among = np.nonzero(
            marked[places] >> np.arange(len(self.themes), dtype=np.uint16)[:, None] & 1
        )
        return themes, places[among]

    def _marks(self, texts: Texts) -> np.ndarray:
        """For each text, a bit for each topic."""
        ids, bounds = self._vocabulary.encode(texts)
        found = np.bitwise_or.reduceat(np.append(self._bits.take(ids), np.uint16(0)), bounds[:-1])
        return found * (np.diff(bounds) > 0)


class ModelSorter:
    def __init__(self, model: Model, threads: int | None) -> None:
        self._model, self._task, self._threads = model, model.task(TOPIC), threads
        phrases = {topic["name"]: topic["phrases"] for topic in model.about.get("topics", ())}
        self.themes = [Theme(label, [], phrases.get(label, [])[:PHRASES]) for label in self._task.labels]

    def sort(self, texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        task = self._task
        answers = self._model.predict(
            texts, TOPIC, task.multi_label, check_language=False, threads=self._threads
        )
        if task.multi_label:
            themes, places = holding(task, answers)[: len(task.labels)].nonzero()
            return themes, places
        chosen = pc.index_in(answers[TOPIC], pa.array(task.labels)).fill_null(-1).to_numpy()
        return chosen[chosen >= 0].astype(np.int64), np.flatnonzero(chosen >= 0)
