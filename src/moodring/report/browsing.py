"""The messages that a page lists behind each author, group, period and topic: all, or the most telling."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from moodring.report.groups import shortened
from moodring.report.leaders import Leaders
from moodring.report.ledger import FLAGGED
from moodring.report.needs import PRESSING, need_names
from moodring.report.passages import PASSAGE, whole_words
from moodring.report.records import Axes, Placed, numbers, paired, places_in, unpacked
from moodring.report.survey import Survey

WHOLE = 2000  # messages; the page has all of a file that is no longer, if they fit
_BYTES, _BYTES_OF_MARKUP, _BYTES_AT_LEAST = 1_200_000, 200, 300
_SHARED, _MOST = 1500, 100  # messages among the views of one kind, and in any one view
_FLAGGED_WORTH = 2.5  # more than any polarity, and less than a pressing need
# A mark is a letter and a number: "g3" is the fourth group. A view is one mark, or two as in "g3-t0".
AUTHOR, GROUP, PERIOD, TOPIC = "agpt"


class Listed(NamedTuple):
    row: int  # counted from 1
    text: str
    author: str | None
    group: str | None
    time: str | None
    label: str | None
    flagged: str | None  # the label, of an attack or hate
    needs: list[str]
    marks: list[str]


class Listing(NamedTuple):
    messages: list[Listed]  # the most pressing first
    views: dict[str, tuple[int, int]]  # how many of its messages are listed, and how many it has


class Browser:
    def __init__(self, survey: Survey, axes: Axes, authors: Sequence[str]) -> None:
        """`authors` are those to list besides the groups."""
        self._survey, self._axes, self._authors = survey, axes, authors
        self._sizes = dict(zip((AUTHOR, GROUP, PERIOD, TOPIC), (len(authors), *axes.sizes), strict=True))
        self._leaders: dict[tuple[str, ...], Leaders] = {}
        self._totals: dict[tuple[str, ...], np.ndarray] = {}
        for kind in [*combinations(self._sizes, 1), *combinations((GROUP, PERIOD, TOPIC), 2)]:
            if keys := int(np.prod([self._sizes[letter] for letter in kind])):
                size = min(max(_SHARED // keys, 10 if len(kind) == 1 else 3), _MOST)
                self._leaders[kind] = Leaders(WHOLE if survey.spool.rows <= WHOLE else size, keys)
                self._totals[kind] = np.zeros(keys, np.int64)

    def add(self, batch: pa.RecordBatch, placed: Placed) -> None:
        worth = _worth(batch)
        own = {
            AUTHOR: places_in(self._authors, batch["author"]),
            GROUP: placed.groups,
            PERIOD: placed.periods,
        }
        for kind, leaders in self._leaders.items():
            places = placed.places if TOPIC in kind else np.arange(len(batch))
            first, *second = (placed.topics if letter == TOPIC else own[letter][places] for letter in kind)
            keys = paired(first, second[0], self._sizes[kind[1]]) if second else first
            np.add.at(self._totals[kind], keys[keys >= 0], 1)
            leaders.offer(batch, places, keys, worth[places])

    def listing(self, pairs: Collection[str]) -> Listing:
        """With a view for every mark, and for each of `pairs`. Each view's first messages get room first."""
        totals: dict[str, int] = {}
        turns: defaultdict[int, float] = defaultdict(lambda: 1.0)
        for view, total, best in self._views():
            if "-" not in view or view in pairs:
                totals[view] = total
                for rank, row in enumerate(best):
                    turns[row] = min(turns[row], rank / len(best))
        rows = sorted(turns, key=turns.__getitem__)[: _BYTES // _BYTES_AT_LEAST]
        found = [item for batch in self._survey.spool.take(rows) for item in self._listed(batch)]
        found.sort(key=lambda item: turns[item[1].row - 1])
        room = np.searchsorted(np.cumsum([_size(message) for _, message in found]), _BYTES)
        messages = [message for _, message in sorted(found[:room], key=lambda item: (-item[0], item[1].row))]
        listed: defaultdict[str, int] = defaultdict(int)
        for message in messages:
            for view in [*message.marks, *map("-".join, combinations(message.marks, 2))]:
                listed[view] += 1
        views = {view: (listed[view], total) for view, total in totals.items()}
        return Listing(messages, views)

    def _views(self) -> Iterator[tuple[str, int, Mapping[int, float]]]:
        for kind, leaders in self._leaders.items():
            for key, rows in leaders.best().items():
                places = divmod(key, self._sizes[kind[1]]) if len(kind) > 1 else [key]
                view = "-".join(f"{letter}{at}" for letter, at in zip(kind, places, strict=True))
                yield view, self._totals[kind].item(key), rows

    def names(self) -> dict[str, list[str | None]]:
        """By letter, what each number stands for."""
        axes = self._axes
        return {
            AUTHOR: list(map(shortened, self._authors)),
            GROUP: list(map(shortened, axes.groups)),
            PERIOD: [*axes.periods.names] if axes.periods else [],
            TOPIC: [theme.name for theme in axes.sorter.themes],
        }

    def _listed(self, batch: pa.RecordBatch) -> Iterator[tuple[float, Listed]]:
        survey, placed = self._survey, self._axes.place(batch)
        own = {
            AUTHOR: places_in(self._authors, batch["author"]),
            GROUP: placed.groups,
            PERIOD: placed.periods,
        }
        marks = [
            [f"{letter}{at}" for letter, at in zip(own, places, strict=True) if at >= 0]
            for places in np.column_stack(list(own.values())).tolist()
        ]
        for topic, place in zip(placed.topics.tolist(), placed.places.tolist(), strict=True):
            marks[place].append(f"{TOPIC}{topic}")
        times = survey.clock.spell(batch["time"]) if survey.clock else [None] * len(batch)
        rows = batch.select(["row", "text", "author", "group", "answers", "need", "needs"]).to_pylist()
        columns = zip(rows, _worth(batch).tolist(), _flagged(batch).tolist(), times, marks, strict=True)
        for row, worth, flagged, time, marked in columns:
            message = Listed(
                row=row["row"] + 1,
                text=whole_words(row["text"], 0, PASSAGE),
                author=shortened(row["author"]),
                group=shortened(row["group"]) if survey.by != survey.author else None,
                time=shortened(time or ""),
                label=row["answers"][survey.ledger.main.name],
                flagged=row["answers"]["abuse"] if flagged else None,
                needs=need_names(row["needs"], row["need"]),
                marks=marked,
            )
            yield worth, message


def _flagged(batch: pa.RecordBatch) -> np.ndarray:
    return unpacked(batch, FLAGGED + 1)[FLAGGED]


def _worth(batch: pa.RecordBatch) -> np.ndarray:
    """Pressing needs come first, then attacks, then the strongest moods."""
    need, strength = numbers(batch, "need"), np.nan_to_num(np.abs(numbers(batch, "polarity")), nan=-1)
    return np.where(need >= PRESSING, 1 + need, strength + _FLAGGED_WORTH * _flagged(batch))


def _size(message: Listed) -> int:
    parts = (message.text, message.author, message.group, message.time, message.label)
    return _BYTES_OF_MARKUP + len(escape("".join(filter(None, parts))).encode())
