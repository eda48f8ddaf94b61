"""What changed over time: topics' trends, and the worst and best periods with what was different in them."""

from collections.abc import Callable, Sequence

import numpy as np

from moodring.report.breakdown import Breakdown
from moodring.report.figures import Difference, Extreme, Trend
from moodring.report.intervals import excess, steadied_mood
from moodring.report.ledger import NEGATIVE, POSITIVE

# In standard errors. Many topics and periods are looked at, so the usual two would often be chance.
_NOTABLE = 2.6
_TIMES_USUAL = 1.2
_FEWEST_JUDGED, _FEWEST_DIFFERENT, _DIFFERENCES = 5, 3, 3
_DIGITS = 5


def trend(counts: Sequence[int], judged: Sequence[int]) -> Trend | None:
    """Both are of the timeline's earlier half and its later."""
    if not all(judged):
        return None
    earlier, later = (count / total for count, total in zip(counts, judged, strict=True))
    is_large = max(counts) >= _FEWEST_DIFFERENT and max(earlier, later) >= _TIMES_USUAL * min(earlier, later)
    is_sure = abs(excess(counts[1], judged[1], counts[0], judged[0])) >= _NOTABLE
    direction = ("rising" if later > earlier else "falling") if is_large and is_sure else "steady"
    return Trend(direction, round(earlier, _DIGITS), round(later, _DIGITS))


def extremes(
    breakdown: Breakdown,
    periods: Sequence[str],
    topics: Sequence[str],
    groups: Sequence[str | None],
    words: Callable[[int, int], list[str]],
) -> tuple[Extreme | None, Extreme | None]:
    """The worst period and the best. `words` gives those that stand out in a period's messages of a side."""
    sides = breakdown.period_sides
    judged, lead = sides[:, NEGATIVE:].sum(axis=1), sides[:, POSITIVE] - sides[:, NEGATIVE]
    solid = np.flatnonzero(judged >= _FEWEST_JUDGED)
    if len(solid) < 2 or not np.ptp(lead[solid] / judged[solid]):
        return None, None
    moods = steadied_mood(
        sides[solid, POSITIVE], sides[solid, NEGATIVE], judged[solid], lead.sum() / judged.sum()
    )
    sizes = sides.sum(axis=1)

    def extreme(at: int, side: int) -> Extreme:
        rest = judged.sum() - judged[at]
        mood, usual = lead[at] / judged[at], (lead.sum() - lead[at]) / rest
        variance = sides[:, [NEGATIVE, POSITIVE]].sum() / judged.sum() - (lead.sum() / judged.sum()) ** 2
        # A group is named only if it rose by more than all the messages did.
        now, before = sides[at, side] / judged[at], (sides[:, side].sum() - sides[at, side]) / rest
        # The greatest of so many chance differences is expected to be this many standard errors.
        by_chance = max(_NOTABLE, np.sqrt(2 * np.log(len(solid))) + 0.3)
        return Extreme(
            name=periods[at],
            mood=round(float(mood), _DIGITS),
            usual=round(float(usual), _DIGITS),
            beyond_chance=bool(
                abs(mood - usual) >= by_chance * np.sqrt(variance * (1 / judged[at] + 1 / rest))
            ),
            volume=round(float(sizes[at] / np.median(sizes[sizes > 0])), 2),
            topics=_differences(breakdown.topic_periods[..., side], topics, judged, at),
            groups=[
                found
                for found in _differences(breakdown.group_periods[..., side], groups, judged, at)
                if len(groups) > 1 and found.share * before >= _TIMES_USUAL * found.usual * now
            ],
            words=words(at, side),
        )

    return extreme(solid[moods.argmin()], NEGATIVE), extreme(solid[moods.argmax()], POSITIVE)


def _differences(
    counts: np.ndarray, names: Sequence[str | None], judged: np.ndarray, at: int
) -> list[Difference]:
    """`counts` is `[names, periods]`. Those that add most to the period come first."""
    here, elsewhere, rest = counts[:, at], counts.sum(axis=1) - counts[:, at], judged.sum() - judged[at]
    shares, usual = here / judged[at], elsewhere / rest
    notable = (excess(here, judged[at], elsewhere, rest) >= _NOTABLE) & (shares >= _TIMES_USUAL * usual)
    found = [one for one in np.argsort(usual - shares, kind="stable") if notable[one]]
    return [
        Difference(
            names[one], here.item(one), round(shares.item(one), _DIGITS), round(usual.item(one), _DIGITS)
        )
        for one in found
        if here[one] >= _FEWEST_DIFFERENT
    ][:_DIFFERENCES]
