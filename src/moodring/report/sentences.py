"""A report's findings in words, for the page and the workbook."""

from collections.abc import Sequence

from moodring.report.figures import Difference, Extreme, Figures, Summary, Topic
from moodring.report.notes import TOO_FEW
from moodring.report.phrasing import percent, period, points
from moodring.report.topics.sorters import is_vague

_LEANING, _MOSTLY = 0.1, 0.4
_DIVIDED = 0.3
_BUSY = 1.3
_TOPICS_NAMED, _FEWEST = 4, 3


def verdict(overall: Summary) -> str | None:
    if overall.mood is None:
        return None
    if overall.judged < TOO_FEW:
        return "too few messages to tell"
    mood, shares = overall.mood, overall.tasks["sentiment"]
    side = "positive" if mood.value > 0 else "negative"
    if abs(mood.value) >= _MOSTLY and (shares[side].share or 0) > 0.5:
        return f"mostly {side}"
    if abs(mood.value) >= _LEANING:
        return f"leaning {side}"
    return "mixed" if (shares[side].share or 0) >= _DIVIDED or "neutral" not in shares else "even"


def leading_topics(figures: Figures, side: str) -> list[tuple[Topic, int]]:
    """Those with the most messages of a side, and how many. One that is mostly complaints is not praised."""

    def count(topic: Topic, label: str) -> int:
        return topic.tasks["sentiment"][label].count

    topics = [topic for topic in figures.topics if not is_vague(topic.name) and count(topic, side) >= _FEWEST]
    if side == "positive" and (mood := figures.overall.mood):
        topics = [topic for topic in topics if topic.mood and topic.mood.value >= min(mood.value, 0)]
    topics.sort(key=lambda topic: -count(topic, side))
    return [(topic, count(topic, side)) for topic in topics[:_TOPICS_NAMED]]


def extreme(found: Extreme, unit: str, side: str) -> str:
    """`side` is negative for the worst period, and positive for the best."""
    noun = "period" if unit[0].isdigit() else unit
    name = period(found.name, unit).replace("Week", "the week")
    busy = f", and {found.volume:.1f} times the usual number of messages" * (found.volume >= _BUSY)
    said = (
        f"The {'worst' if side == 'negative' else 'best'} {noun} was {name}, with a mood of "
        f"{points(found.mood)} against {points(found.usual)} at other times{busy}."
    )
    if not found.beyond_chance:
        said += " A gap of that size may be chance."
    if found.topics:
        said += f" More of its messages were {side} about {_listed(found.topics)}."
    if found.groups:
        said += f" The {side} messages rose most for {_listed(found.groups)}."
    if found.words:
        said += f" Words that stood out: {', '.join(found.words)}."
    return said + " No topic stood out." * (found.beyond_chance and not (found.topics or found.words))


def _listed(differences: Sequence[Difference]) -> str:
    *parts, last = (
        f"“{found.name or '(blank)'}” ({percent(found.share)} against {percent(found.usual)})"
        for found in differences
    )
    return f"{', '.join(parts)} and {last}" if parts else last
