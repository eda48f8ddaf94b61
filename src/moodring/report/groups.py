"""Authors, or any other groups, side by side: their order, and which of very many are shown."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.report.figures import Groups
from moodring.report.intervals import share_interval
from moodring.report.ledger import FLAGGED, JUDGED, MESSAGES, Ledger
from moodring.report.tally import Sums, merged

# Three attacks in three messages have a higher lower bound than ninety in three hundred. So a group is ranked
# as if it had at least this many messages, the added ones harmless.
RANKED_AS = 30
MOST_FLAGGED, BUSIEST = 100, 200
NAME_CHARACTERS = 120
NOBODY = ("", "[deleted]")  # many people's messages are under these names, so they rank last


def compare_groups(column: str, are_authors: bool, parts: Iterable[Sums], ledger: Ledger) -> Groups | None:
    """None if there is nobody to compare an author with."""
    total, leaders = 0, []
    for part in parts:
        total += len(part.keys)
        leaders.append(_leading(part))
    if total < 1 + are_authors:
        return None
    shown = _leading(merged(leaders))
    names = [shortened(name) or None for name in shown.keys.to_pylist()]
    return Groups(column, are_authors, total, list(map(ledger.summary, names, shown.counts.T)))


def shortened(name: str) -> str:
    return name if len(name) <= NAME_CHARACTERS else name[: NAME_CHARACTERS - 1] + "…"


def _leading(sums: Sums) -> Sums:
    """The most flagged and the busiest, in order of rank."""
    counts = sums.counts
    concern, _ = share_interval(counts[FLAGGED], np.maximum(counts[JUDGED], RANKED_AS))
    concern[pc.is_in(sums.keys, pa.array(NOBODY)).to_numpy(zero_copy_only=False)] = -1
    table = pa.table({"concern": concern, "messages": counts[MESSAGES], "name": sums.keys})
    by_volume = [("messages", "descending"), ("name", "ascending")]
    by_rank = [("concern", "descending"), *by_volume]
    kept = np.union1d(
        pc.select_k_unstable(table, MOST_FLAGGED, by_rank), pc.select_k_unstable(table, BUSIEST, by_volume)
    )
    return sums.take(kept[pc.sort_indices(table.take(kept), by_rank)])
