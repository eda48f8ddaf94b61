"""The pass over the spool: exact counts by group, period and topic, and each topic's typical messages."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.report.leaders import Leaders
from moodring.report.ledger import NEGATIVE, NEITHER, POSITIVE, SIDES, Ledger
from moodring.report.records import Axes, Placed, numbers, paired, unpacked
from moodring.report.tally import sums_at
from moodring.report.topics.sample import Sample

QUOTES = 3
_SHORT, _LONG = 60, 220  # bytes; a quote between them says something, and is soon read
_PLAIN_POLARITY = 0.6


class Breakdown:
    """The last axis of each table of two or more things is the messages' side."""

    def __init__(self, ledger: Ledger, axes: Axes, sample: Sample) -> None:
        self._height, (groups, periods, topics) = ledger.brief, axes.sizes
        self._later = (periods + 1) // 2
        self.periods = np.zeros((self._height, periods), np.int64)
        self.topics = np.zeros((self._height, topics), np.int64)
        self.period_sides = np.zeros((periods, SIDES), np.int64)
        self.group_periods = np.zeros((groups, periods, SIDES), np.int64)
        self.topic_periods = np.zeros((topics, periods, SIDES), np.int64)
        # The last group is all the messages. The parts of time are none, the earlier half and the later.
        self.group_topics = np.zeros((groups + 1, topics, 3, SIDES), np.int64)
        self._typical = Leaders(QUOTES, (groups + 1) * topics * SIDES, distinct=True)
        self._sampled, self._typicality = _typicality(sample, axes)

    def add(self, batch: pa.RecordBatch, placed: Placed) -> None:
        groups, periods, topics, places = placed
        flags, sides = unpacked(batch, self._height), numbers(batch, "side")
        self.periods += sums_at(periods, flags, self.periods.shape[1])
        self.topics += sums_at(topics, flags[:, places], self.topics.shape[1])
        _count(self.period_sides, periods, sides)
        _count(self.group_periods, groups, periods, sides)
        _count(self.topic_periods, topics, periods[places], sides[places])
        halves = (periods[places] >= 0).astype(np.int64) + (periods[places] >= max(self._later, 1))
        scores = self._quotability(batch, placed)
        for owners in (groups[places], np.full_like(places, len(self.group_periods))):
            _count(self.group_topics, owners, topics, halves, sides[places])
            keys = paired(paired(owners, topics, self.topics.shape[1]), sides[places], SIDES)
            self._typical.offer(batch, places, keys, scores)

    def halves(self, group: int) -> list[int]:
        """The judged messages of a group, or of all for -1, in each half of the timeline."""
        judged = (self.period_sides if group < 0 else self.group_periods[group])[:, NEGATIVE:].sum(axis=1)
        return [int(judged[: self._later].sum()), int(judged[self._later :].sum())]

    def typical_rows(self) -> dict[tuple[int, int], dict[int, float]]:
        """By group, or -1 for all, and topic: rows that are negative and positive as its messages are."""
        leaders, found = self._typical.best(), {}
        counts = self.group_topics.sum(axis=2)
        for group, topic in np.argwhere(counts.any(axis=2)).tolist():
            key, own = (group * counts.shape[1] + topic) * SIDES, counts[group, topic].tolist()
            negative, neither, positive = (
                list(leaders.get(key + side, {}).items()) for side in (NEGATIVE, NEITHER, POSITIVE)
            )
            share = round(QUOTES * own[NEGATIVE] / max(own[NEGATIVE] + own[POSITIVE], 1))
            major, minor = sorted([negative[:share], positive[: QUOTES - share]], key=len, reverse=True)
            rows = dict(major + minor + negative + positive + neither)
            found[group if group < len(counts) - 1 else -1, topic] = dict(list(rows.items())[:QUOTES])
        return found

    def _quotability(self, batch: pa.RecordBatch, placed: Placed) -> np.ndarray:
        """For each pair of a topic and a message: how plain, typical, short and single-minded it is."""
        places = placed.places
        sizes = pc.binary_length(batch["text"]).to_numpy()[places]
        misfit = np.abs(np.log(sizes / np.clip(sizes, _SHORT, _LONG)))
        plainness = np.minimum(np.abs(numbers(batch, "polarity")[places]), _PLAIN_POLARITY)
        keys = numbers(batch, "row")[places] * self.topics.shape[1] + placed.topics
        at = np.searchsorted(self._sampled, keys)
        typicality = np.where(self._sampled[at] == keys, self._typicality[at], 0)
        return typicality + plainness - misfit - 0.2 * np.bincount(places)[places]


def _count(table: np.ndarray, *places: np.ndarray) -> None:
    """Add one at each place. A message with -1 on any axis is left out."""
    keys = places[0]
    for more, size in zip(places[1:], table.shape[1:], strict=True):
        keys = paired(keys, more, size)
    np.add.at(table.reshape(-1), keys[keys >= 0], 1)


def _typicality(sample: Sample, axes: Axes) -> tuple[np.ndarray, np.ndarray]:
    """Sorted keys of the sample's pairs of a row and a topic, then one that is none; and their scores."""
    topics, places = axes.sorter.sort(sample.texts)
    keys, scores = [np.array([np.iinfo(np.int64).max])], [np.zeros(1)]
    for topic in np.unique(topics):
        own = np.bincount(places[topics == topic], minlength=len(sample)) > 0
        keys.append(sample.rows[own] * len(axes.sorter.themes) + topic)
        scores.append(sample.typicality(own))
    order = np.argsort(np.concatenate(keys))
    return np.concatenate(keys)[order], np.concatenate(scores)[order]
