"""Authors, or any other groups, side by side: their order, and which of very many are shown."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.report.intervals import share_interval, steadied_mood
from moodring.report.ledger import FLAGGED, JUDGED, MESSAGES, Ledger
from moodring.report.tally import Sums, merged

# Three attacks in three messages have a higher lower bound than ninety in three hundred. So a group is ranked
# as if it had at least this many messages, the added ones harmless.
RANKED_AS = 30
MOST_FLAGGED, BUSIEST, EACH_MOOD = 100, 200, 50
FEATURED = 12  # the busiest, and as many of the most negative, are also shown period by period
NAME_CHARACTERS = 120
NOBODY = ("", "[deleted]")  # many people's messages are under these names, so they rank last

_BY_VOLUME = [("messages", "descending"), ("name", "ascending")]
_BY_RANK = [("concern", "descending"), *_BY_VOLUME]
_MOST_NEGATIVE, _MOST_POSITIVE = ([("mood", way), *_BY_VOLUME] for way in ("ascending", "descending"))


class Chosen(NamedTuple):
    total: int  # of all the groups
    shown: Sums  # in order of rank
    featured: list[int]  # places in `shown`


def choose_groups(parts: Iterable[Sums], ledger: Ledger, usual_mood: float) -> Chosen | None:
    total, leaders = 0, []
    for part in parts:
        total += len(part.keys)
        leaders.append(_leading(part, ledger, usual_mood))
    if not total:
        return None
    shown = _leading(merged(leaders), ledger, usual_mood)
    featured = _first(
        _measures(shown, ledger, usual_mood), (FEATURED, _BY_VOLUME), (FEATURED, _MOST_NEGATIVE)
    )
    return Chosen(total, shown, featured.tolist())


def shortened(name: str) -> str | None:
    """None for a blank name."""
    return name[: NAME_CHARACTERS - 1] + "…" if len(name) > NAME_CHARACTERS else name or None


def _leading(sums: Sums, ledger: Ledger, usual_mood: float) -> Sums:
    """The first in each order that the page offers, in order of rank."""
    table = _measures(sums, ledger, usual_mood)
    orders = (BUSIEST, _BY_VOLUME), (EACH_MOOD, _MOST_NEGATIVE), (EACH_MOOD, _MOST_POSITIVE)
    kept = _first(table, (MOST_FLAGGED, _BY_RANK), *orders)
    return sums.take(kept[pc.sort_indices(table.take(kept), _BY_RANK)])


def _first(table: pa.Table, *orders: tuple[int, list[tuple[str, str]]]) -> np.ndarray:
    return np.unique(np.concatenate([pc.select_k_unstable(table, size, order) for size, order in orders]))


def _measures(sums: Sums, ledger: Ledger, usual_mood: float) -> pa.Table:
    counts = sums.counts
    concern, _ = share_interval(counts[FLAGGED], np.maximum(counts[JUDGED], RANKED_AS))
    concern[pc.is_in(sums.keys, pa.array(NOBODY)).to_numpy(zero_copy_only=False)] = -1
    mood = np.zeros_like(concern)
    if ledger.mood:
        positive, negative = (counts[ledger.rows["sentiment"][label]] for label in ("positive", "negative"))
        mood = steadied_mood(positive, negative, counts[JUDGED], usual_mood)
    return pa.table({"concern": concern, "mood": mood, "messages": counts[MESSAGES], "name": sums.keys})
