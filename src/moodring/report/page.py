"""Laying a report's figures out as a page."""

from collections.abc import Callable, Iterator, Sequence

from moodring.model.task import NONE
from moodring.report import charts, sentences
from moodring.report.browsing import GROUP, PERIOD, TOPIC, Browser, Listing
from moodring.report.figures import Figures, Group, Quote, Summary
from moodring.report.groups import NOBODY
from moodring.report.intervals import steadied_mood
from moodring.report.ledger import GRAVE
from moodring.report.templating import fill

# Abuse leads the page if it has this share of the messages, or the smaller share and is much of the negative.
_MUCH_ABUSE, _SOME_ABUSE, _OF_THE_NEGATIVE = 0.1, 0.02, 0.125
_FEWEST_TO_DETAIL = 20  # judged messages of a group
_FEWEST_TO_CHART = 5  # attacks
_MOST_PERIODS_BY_GROUP = 200


def render(figures: Figures, browser: Browser) -> str:
    overall = figures.overall
    drawn_apart = {"sentiment": overall.mood, "abuse": overall.attack_or_hate}
    others = [task for task in overall.tasks if not drawn_apart.get(task)]
    groups = figures.groups.shown if figures.groups else []
    detailed = [(at, group) for at, group in enumerate(groups) if group.words is not None]
    detailed = [item for item in detailed if item[1].judged >= _FEWEST_TO_DETAIL]
    detailed.sort(key=lambda item: -item[1].messages)
    by_period = [item for item in detailed if 1 < len(item[1].periods) <= _MOST_PERIODS_BY_GROUP]
    links = _Links(browser)
    values = {
        "figures": figures,
        "overall": overall,
        "others": others,
        "abuse_leads": (abuse_leads := _abuse_leads(overall)),
        "charts": _charts(figures, others),
        "orders": _orders(groups, overall, abuse_leads) if groups else {},
        "detailed": detailed,
        "by_period": by_period if len(by_period) > 1 else [],
        "flagged_top": charts.round_up(
            max((g.attack_or_hate.high for g in groups if g.attack_or_hate), default=1)
        ),
        "links": links,
        "say": sentences,
        "ticks": charts.ticks,
        "spark": charts.spark,
        "commonest": charts.commonest,
        "palette": charts.palette,
        "pieces": _pieces,
        "NONE": NONE,
    }
    return fill("report.html", **values)


class _Links:
    """Addresses of lists of messages. The lists come last on the page, so they are made for these alone."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self.names = browser, browser.names()
        self._numbers = {
            letter: {name: at for at, name in reversed(list(enumerate(names)))}
            for letter, names in self.names.items()
        }
        self._wanted: set[str] = set()

    def to(self, group: int | None = None, period: str | None = None, topic: str | None = None) -> str:
        """A group is given by its place among those shown."""
        places = {
            GROUP: group,
            PERIOD: self._numbers[PERIOD].get(period),
            TOPIC: self._numbers[TOPIC].get(topic),
        }
        view = "-".join(f"{letter}{at}" for letter, at in places.items() if at is not None)
        self._wanted.add(view)
        return f"#{view}"

    def group(self, name: str | None) -> int | None:
        return self._numbers[GROUP].get(name)

    def named(self, letter: str, name: str) -> str | None:
        """The address for an author or a group, if it has a list."""
        return f"#{letter}{self._numbers[letter][name]}" if name in self._numbers[letter] else None

    def listing(self) -> Listing:
        return self._browser.listing(self._wanted)


def _abuse_leads(overall: Summary) -> bool:
    flagged = overall.attack_or_hate
    if flagged is None or flagged.share is None:
        return False
    negative = overall.tasks["sentiment"]["negative"].count if overall.mood else 0
    is_much_of_it = flagged.share >= _SOME_ABUSE and flagged.count >= _OF_THE_NEGATIVE * negative
    return flagged.share >= _MUCH_ABUSE or is_much_of_it or not overall.mood


def _charts(figures: Figures, others: Sequence[str]) -> list[charts.Chart]:
    if figures.timeline is None or len(periods := figures.timeline.periods) < 2:
        return []
    overall, drawn = figures.overall, []
    if overall.mood:
        drawn.append(charts.mood_chart(periods))
    if overall.attack_or_hate and (overall.attack_or_hate.count >= _FEWEST_TO_CHART or _abuse_leads(overall)):
        drawn.append(
            charts.abuse_chart(periods, [label for label in GRAVE if label in overall.tasks["abuse"]])
        )
    if not drawn:
        drawn.append(charts.label_chart(periods, others[0], charts.palette(overall.tasks[others[0]])))
    return [*drawn, charts.volume_chart(periods)]


def _orders(groups: Sequence[Group], overall: Summary, abuse_leads: bool) -> dict[str, list[int]]:
    """Each group's place in each order that a reader may choose. The page opens in the first."""

    def places(key: Callable[[Group], float]) -> list[int]:
        def rank(at: int) -> tuple[bool, float, int]:
            group = groups[at]
            return (group.name or "") in NOBODY or not group.judged, key(group), -group.messages

        order = sorted(range(len(groups)), key=rank)
        return sorted(range(len(groups)), key=order.__getitem__)

    def mood(group: Group) -> float:
        positive, negative = (group.tasks["sentiment"][label].count for label in ("positive", "negative"))
        return float(
            steadied_mood(positive, negative, group.judged, overall.mood.value if overall.mood else 0)
        )

    by_abuse = {"Attacks and hate": list(range(len(groups)))} if overall.attack_or_hate else {}
    by_mood = (
        {"Most negative": places(mood), "Most positive": places(lambda g: -mood(g))} if overall.mood else {}
    )
    by_volume = {"Messages": places(lambda group: -group.messages)}
    return by_abuse | by_volume | by_mood if abuse_leads else by_mood | by_volume | by_abuse


def _pieces(quote: Quote) -> Iterator[tuple[str, bool]]:
    """The text in runs, and whether each is highlighted."""
    position = 0
    for start, end in quote.highlights:
        yield quote.text[position:start], False
        yield quote.text[max(start, position) : end], True
        position = max(end, position)
    yield quote.text[position:], False
