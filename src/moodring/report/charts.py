"""The geometry of the report's charts, as shares of a box that the style sheet sizes."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from moodring.model.task import NONE
from moodring.report.figures import Share, Summary
from moodring.report.phrasing import percent

# A period with fewer judged messages is drawn pale. Rare things, such as attacks, need more.
_FEW, _FEW_FOR_ABUSE = 5, 50
_TICKS, _ALL_TICKED = 4, 10
_COLOURS = 7
_OWN_COLOURS = frozenset(["positive", "neutral", "negative"])


class Column(NamedTuple):
    period: Summary
    bars: list[tuple[str, float]]  # colour and height, from the baseline out
    below: list[tuple[str, float]]  # those that hang under the baseline
    pale: bool


class Chart(NamedTuple):
    title: str
    legend: list[tuple[str, str]]  # colour and name
    top: str  # the value at full height
    columns: list[Column]


def mood_chart(periods: Sequence[Summary]) -> Chart:
    def height(period: Summary, label: str) -> float:
        return period.tasks["sentiment"][label].share or 0

    top = _ceiling(
        max(height(period, label) for period in periods for label in ("positive", "negative")), 0.25
    )
    columns = [
        Column(
            period,
            [("positive", height(period, "positive") / top)],
            [("negative", height(period, "negative") / top)],
            period.judged < _FEW,
        )
        for period in periods
    ]
    return Chart("Mood", [("positive", "positive"), ("negative", "negative")], percent(top), columns)


def abuse_chart(periods: Sequence[Summary], labels: Sequence[str]) -> Chart:
    """In numbers where messages are few, since one attack in one message would tower over a bad week."""
    as_shares = median(period.judged for period in periods if period.messages) >= 2 * _FEW_FOR_ABUSE

    def heights(period: Summary) -> list[float]:
        shares = [period.tasks["abuse"][label] for label in labels]
        return [(share.share or 0) if as_shares else share.count for share in shares]

    title = f"Attacks and hate, {'share' if as_shares else 'number'} of messages"
    legend = [(label, label) for label in labels]
    return _stacked(title, periods, legend, heights, _FEW_FOR_ABUSE if as_shares else None)


def label_chart(periods: Sequence[Summary], task: str, colours: Mapping[str, str]) -> Chart:
    def heights(period: Summary) -> list[float]:
        return [period.tasks[task][label].share or 0 for label in colours]

    return _stacked(task, periods, [(colour, label) for label, colour in colours.items()], heights, _FEW)


def volume_chart(periods: Sequence[Summary]) -> Chart:
    chart = _stacked("Messages", periods, [("neutral", "")], lambda period: [period.messages], None)
    return chart._replace(legend=[])


def ticks(periods: Sequence[Summary]) -> list[tuple[float, Summary]]:
    """A few periods to name under a chart, each with the place of its middle."""
    is_brief = len(periods) <= _ALL_TICKED and not any("T" in (period.name or "") for period in periods)
    step = 1 if is_brief else math.ceil(len(periods) / _TICKS)
    return [((at + 0.5) / len(periods), periods[at]) for at in range(step // 2, len(periods), step)]


def spark(counts: Sequence[int], periods: Sequence[Summary]) -> str:
    """A topic's share of each period's messages, as the points of a line in a box of 100 by 20."""
    shares = {at: counts[at] / period.judged for at, period in enumerate(periods) if period.judged >= _FEW}
    top, width = max(shares.values(), default=0) or 1, max(len(periods) - 1, 1)
    return " ".join(f"{100 * at / width:.1f},{19 - 18 * share / top:.1f}" for at, share in shares.items())


def palette(shares: Mapping[str, Share]) -> dict[str, str]:
    """A colour for each of the commonest labels."""
    common = [label for label, _ in commonest(shares, _COLOURS, NONE)]
    return {label: label if label in _OWN_COLOURS else f"series-{at}" for at, label in enumerate(common)}


def commonest(shares: Mapping[str, Share], most: int, but: str | None = None) -> list[tuple[str, Share]]:
    found = [(label, share) for label, share in shares.items() if share.count and label != but]
    return sorted(found, key=lambda item: -item[1].count)[:most]


def round_up(value: float) -> float:
    """To one significant digit."""
    return _ceiling(value, 10 ** math.floor(math.log10(value))) if value else 1


def _ceiling(value: float, step: float) -> float:
    return max(math.ceil(round(value / step, 6)), 1) * step


def _stacked(
    title: str,
    periods: Sequence[Summary],
    legend: list[tuple[str, str]],
    heights: Callable[[Summary], Sequence[float]],
    few: int | None,
) -> Chart:
    """The heights are shares if `few` is given. Periods with fewer messages do not set the scale."""
    solid = [period for period in periods if period.judged >= (few or 0)] or periods
    top = round_up(max(round(sum(heights(period)), 4) for period in solid))

    def column(period: Summary) -> Column:
        full = max(top, sum(heights(period)))
        bars = [(colour, height / full) for (colour, _), height in zip(legend, heights(period), strict=True)]
        return Column(period, bars, [], period.judged < (few or 0))

    return Chart(title, legend, percent(top) if few else f"{top:,.0f}", list(map(column, periods)))
