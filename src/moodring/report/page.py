"""Laying a report's figures out as a page."""

from collections.abc import Callable, Iterator, Sequence

from moodring.model.task import NONE
from moodring.report import charts
from moodring.report.figures import Figures, Quote, Summary
from moodring.report.groups import NOBODY, RANKED_AS
from moodring.report.intervals import mood_interval
from moodring.report.ledger import GRAVE
from moodring.report.templating import fill

_LEANING, _MOSTLY = 0.1, 0.4
_DIVIDED = 0.3


def render(figures: Figures) -> str:
    overall = figures.overall
    drawn_apart = {"sentiment": overall.mood, "abuse": overall.attack_or_hate}
    others = [task for task in overall.tasks if not drawn_apart.get(task)]
    groups = figures.groups.shown if figures.groups else []
    return fill(
        "report.html",
        figures=figures,
        overall=overall,
        others=others,
        verdict=_verdict(overall),
        charts=_charts(figures, others),
        orders=_orders(groups) if groups else {},
        flagged_top=charts.round_up(
            max((g.attack_or_hate.high for g in groups if g.attack_or_hate), default=1)
        ),
        ticks=charts.ticks,
        commonest=charts.commonest,
        pieces=_pieces,
        NONE=NONE,
        palette=charts.palette,
    )


def _verdict(overall: Summary) -> str | None:
    if overall.mood is None:
        return None
    mood, shares = overall.mood, overall.tasks["sentiment"]
    side = "positive" if mood.value > 0 else "negative"
    if abs(mood.value) >= _MOSTLY and (shares[side].share or 0) > 0.5:
        return f"Mostly {side}"
    if abs(mood.value) >= _LEANING:
        return f"Leaning {side}"
    return "Mixed" if (shares[side].share or 0) >= _DIVIDED or "neutral" not in shares else "Even"


def _charts(figures: Figures, others: Sequence[str]) -> list[charts.Chart]:
    if figures.timeline is None or len(periods := figures.timeline.periods) < 2:
        return []
    overall, drawn = figures.overall, []
    if overall.mood:
        drawn.append(charts.mood_chart(periods))
    if overall.attack_or_hate:
        drawn.append(
            charts.abuse_chart(periods, [label for label in GRAVE if label in overall.tasks["abuse"]])
        )
    if not drawn:
        drawn.append(charts.label_chart(periods, others[0], charts.palette(overall.tasks[others[0]])))
    return [*drawn, charts.volume_chart(periods)]


def _orders(groups: Sequence[Summary]) -> dict[str, list[int]]:
    """Each group's place in each order that a reader may choose."""

    def places(key: Callable[[Summary], float]) -> list[int]:
        order = sorted(
            range(len(groups)), key=lambda at: ((groups[at].name or "") in NOBODY, key(groups[at]))
        )
        return sorted(range(len(groups)), key=order.__getitem__)

    def mood_ends(group: Summary) -> list[float]:
        sides = (group.tasks["sentiment"][label].count for label in ("positive", "negative"))
        return [float(end) for end in mood_interval(next(sides), next(sides), max(group.judged, RANKED_AS))]

    orders = {"Attacks and hate": list(range(len(groups)))} if groups[0].attack_or_hate else {}
    orders["Messages"] = places(lambda group: -group.messages)
    if any(group.mood for group in groups):
        orders["Most negative"] = places(lambda group: mood_ends(group)[1])
        orders["Most positive"] = places(lambda group: -mood_ends(group)[0])
    return orders


def _pieces(quote: Quote) -> Iterator[tuple[str, bool]]:
    """The text in runs, and whether each is highlighted."""
    position = 0
    for start, end in quote.highlights:
        yield quote.text[position:start], False
        yield quote.text[max(start, position) : end], True
        position = max(end, position)
    yield quote.text[position:], False
