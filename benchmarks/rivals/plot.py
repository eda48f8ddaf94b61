"""Accuracy against speed, as a picture for the README."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import altair as alt
import vl_convert

from benchmarks.tables import rows_of

_WIDTH, _HEIGHT = 680, 260
_OURS, _THEIRS, _INK = "#d1342c", "#5b6b7f", "#1f2328"
_FONT, _GAP, _LETTER = 13, 10, 7  # pixels: a label's height, its distance from its point, a letter's width
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1))  # right, left, above, below


class Point(NamedTuple):
    name: str
    rate: float  # messages a second
    score: float  # out of 100


def of_page(page: str) -> str:
    """The picture of the benchmark page's tables."""

    def points(table: str, rate: int, score: int) -> list[Point]:
        rows = (row for row in rows_of(page, table) if row[score])
        return [Point(row[0], float(row[rate].replace(",", "")), float(row[score])) for row in rows]

    return drawn(points("peers", 3, 1), points("careful", 1, 5))


def drawn(sentiment: Sequence[Point], abuse: Sequence[Point]) -> str:
    """An SVG. It has a white ground of its own, so it reads the same on a light page and a dark one."""
    also = "moodring answers four tasks in the time shown."
    chart = alt.vconcat(
        _panel(sentiment, "Sentiment", f"TweetEval's test set. {also}", "macro-recall, %", "one CPU thread"),
        _panel(
            abuse,
            "Abuse",
            f"Racist and sexist tweets whose labels no model learned. {also}",
            "AUC, %",
            "two cores",
        ),
    ).configure(
        padding=16,
        view={"stroke": None},
        title={"fontSize": 16, "subtitleFontSize": _FONT, "offset": 12},
        axis={"labelFontSize": 12, "titleFontSize": _FONT, "titleFontWeight": "normal", "gridColor": "#eee"},
    )
    return vl_convert.vegalite_to_svg(chart.to_dict(), allowed_base_urls=[])


def _panel(points: Sequence[Point], task: str, subtitle: str, measure: str, hardware: str) -> alt.LayerChart:
    _, rates, scores = zip(*points, strict=True)
    slowest, fastest = min(rates) / 4, max(rates) * 4
    lowest, highest = 5 * math.floor(min(scores) / 5 - 0.2), 5 * math.ceil(max(scores) / 5 + 0.2)
    decades = [10**power for power in range(math.ceil(math.log10(slowest)), int(math.log10(fastest)) + 1)]
    across = alt.X("rate:Q", title=f"messages a second on {hardware} (log scale)")
    across = across.scale(type="log", domain=[slowest, fastest], nice=False).axis(values=decades, format=",d")
    up = alt.Y("score:Q", title=measure).scale(domain=[lowest, highest]).axis(tickCount=5)
    places = [
        (
            _WIDTH * math.log(each.rate / slowest, fastest / slowest),
            _HEIGHT * (highest - each.score) / (highest - lowest),
        )
        for each in points
    ]
    layers = []
    for point, (right, down) in zip(points, sides([each.name for each in points], places), strict=True):
        ours = point.name.startswith("moodring")
        base = alt.Chart(alt.InlineData([point._asdict()])).encode(across, up)
        label = base.mark_text(
            align=("center", "left", "right")[right],
            dx=right * _GAP,
            dy=down * (_GAP + _FONT / 2),
            fontSize=_FONT + 2 * ours,
            fontWeight="bold" if ours else "normal",
            color=_OURS if ours else _INK,
        )
        dot = base.mark_circle(size=200 if ours else 90, color=_OURS if ours else _THEIRS, opacity=1)
        layers += [dot, label.encode(text="name:N")]
    title = alt.Title(f"{task}: accuracy against speed", subtitle=subtitle, anchor="start")
    return alt.layer(*layers, width=_WIDTH, height=_HEIGHT, title=title)


def sides(names: Sequence[str], places: Sequence[tuple[float, float]]) -> list[tuple[int, int]]:
    """For each label, the first side of its point on which it covers least. Places are in pixels."""
    taken, chosen = [(x, y, _GAP - 1, _GAP - 1) for x, y in places], []  # centres, half widths, half heights
    for name, (x, y) in zip(names, places, strict=True):
        wide, high = len(name) * _LETTER / 2, _FONT / 2
        boxes = {(dx, dy): (x + dx * (_GAP + wide), y + dy * (_GAP + high), wide, high) for dx, dy in _SIDES}
        clashes = {
            side: sum(_overlap(box, other) for other in taken) + (not wide < box[0] < _WIDTH - wide)
            for side, box in boxes.items()
        }
        chosen.append(min(clashes, key=clashes.get))
        taken.append(boxes[chosen[-1]])
    return chosen


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(abs(one[axis] - other[axis]) < one[axis + 2] + other[axis + 2] for axis in (0, 1))
