"""From a finished survey to a report's figures, by way of a sample and a pass over the spool."""

from functools import partial

import numpy as np

from moodring.engine.statuses import STATUSES
from moodring.model.model import Model
from moodring.report import changes
from moodring.report.breakdown import Breakdown
from moodring.report.browsing import Browser
from moodring.report.figures import Figures, Group, Groups, GroupTopic, Quote, Timeline, Topic, Trend
from moodring.report.groups import choose_groups, shortened
from moodring.report.ledger import NEGATIVE, NEITHER
from moodring.report.notes import notes_on
from moodring.report.passages import around, finder_of
from moodring.report.periods import find_periods
from moodring.report.quotes import Quoter
from moodring.report.records import Axes, places_in
from moodring.report.selections import Selection
from moodring.report.settings import Settings
from moodring.report.survey import Survey
from moodring.report.topics.names import addressees
from moodring.report.topics.sample import Sample, sample_of
from moodring.report.topics.sorters import ModelSorter, WordSorter, is_vague

_TOPICS_IF_FEATURED, _TOPICS_OTHERWISE = 12, 3
_WORDS, _FEWEST_TO_COMPARE = 5, 30


class Study:
    def __init__(self, survey: Survey, model: Model, settings: Settings) -> None:
        self.survey, self._model, self._every = survey, _quick(model), settings.every
        self._overall = overall = survey.ledger.summary(None, survey.totals)
        chosen = choose_groups(
            survey.groups.totals(), survey.ledger, overall.mood.value if overall.mood else 0
        )
        self._chosen = chosen if chosen and chosen.total > (survey.by == survey.author) else None
        self._sampled = sample_of(survey.spool)
        self._sample = Sample(self._sampled)
        self.axes = self._find_axes(settings)
        self._lists = self._quote_lists()
        quotes = [quote for listed in self._lists.values() for quote in listed]
        authors = dict.fromkeys(name for quote in quotes for name in (quote.author, *quote.senders) if name)
        self.browser = Browser(survey, self.axes, [] if survey.by == survey.author else list(authors))
        self._breakdown = Breakdown(survey.ledger, self.axes, self._sample)
        for batch in survey.spool:
            placed = self.axes.place(batch)
            self._breakdown.add(batch, placed)
            self.browser.add(batch, placed)

    def figures(self, source: str, malformed: int) -> Figures:
        survey, lists = self.survey, self._lists
        typical = self._typical_quotes()
        timeline, groups = self._timeline(), self._groups(typical)
        return Figures(
            source=source,
            overall=self._overall,
            not_judged={status: survey.statuses[status] for status in STATUSES if status != "ok"},
            malformed=malformed,
            topics=[self._topic(topic, typical[-1, topic]) for topic in self._ranked_topics(-1)],
            timeline=timeline,
            groups=groups,
            answer_first=lists[survey.answer_first] if survey.ledger.mood else None,
            review=lists[survey.review] if survey.review else None,
            examples={label: lists[selection] for label, selection in survey.examples.items()},
            notes=notes_on(survey, self._overall, timeline, groups, self._every),
        )

    def _find_axes(self, settings: Settings) -> Axes:
        survey, clock, periods = self.survey, self.survey.clock, None
        if clock:
            times = (clock.minutes(batch["time"]) for batch in survey.spool)
            periods = find_periods(times, settings.every, clock.has_time_of_day)
        groups = self._chosen.shown.keys.to_pylist() if self._chosen else []
        named = [groups[at] for at in self._chosen.featured] if self._chosen else []
        self._names = addressees(self._sample, named)
        if settings.topics is not None:
            return Axes(groups, clock, periods, ModelSorter(settings.topics, settings.threads))
        return Axes(groups, clock, periods, WordSorter(self._sample, self._names, settings.threads))

    def _quote_lists(self) -> dict[Selection, list[Quote]]:
        survey = self.survey
        selections = filter(None, [survey.answer_first, survey.review, *survey.examples.values()])
        rows = {selection: selection.rows() for selection in selections}
        quoter = Quoter(survey, (row for own in rows.values() for row in own))
        return {
            selection: quoter.quotes(own, partial(selection.passage, model=self._model), selection.task)
            for selection, own in rows.items()
        }

    def _typical_quotes(self) -> dict[tuple[int, int], list[Quote]]:
        """For each topic that is shown of each group, or of all the messages under -1."""
        typical = self._breakdown.typical_rows()
        groups = range(-1, len(self.axes.groups))
        rows = {
            (group, topic): typical[group, topic] for group in groups for topic in self._ranked_topics(group)
        }
        quoter = Quoter(self.survey, (row for own in rows.values() for row in own))
        passages = [partial(around, find=finder_of(theme.words)) for theme in self.axes.sorter.themes]
        return {key: quoter.quotes(own, passages[key[1]]) for key, own in rows.items()}

    def _ranked_topics(self, group: int) -> list[int]:
        """The most complained-of first, but the vague last."""
        themes, counts = self.axes.sorter.themes, self._breakdown.group_topics[group].sum(axis=1).tolist()
        found = [topic for topic, sides in enumerate(counts) if any(sides)]
        found.sort(key=lambda at: (is_vague(themes[at].name), -counts[at][NEGATIVE], -sum(counts[at])))
        if group < 0:
            return found
        return found[: _TOPICS_IF_FEATURED if self._is_featured(group) else _TOPICS_OTHERWISE]

    def _is_featured(self, group: int) -> bool:
        return self._chosen is not None and group in self._chosen.featured

    def _topic(self, topic: int, quotes: list[Quote]) -> Topic:
        theme, breakdown = self.axes.sorter.themes[topic], self._breakdown
        return Topic(
            **vars(self.survey.ledger.summary(theme.name, breakdown.topics[:, topic])),
            words=theme.words,
            phrases=theme.phrases,
            trend=self._trend(-1, topic),
            periods=breakdown.topic_periods[topic].sum(axis=1).tolist(),
            quotes=quotes,
        )

    def _trend(self, group: int, topic: int) -> Trend | None:
        counts = self._breakdown.group_topics[group, topic, 1:].sum(axis=1).tolist()
        return changes.trend(counts, self._breakdown.halves(group))

    def _groups(self, typical: dict[tuple[int, int], list[Quote]]) -> Groups | None:
        if self._chosen is None:
            return None
        survey, breakdown, themes = self.survey, self._breakdown, self.axes.sorter.themes
        places = places_in(self.axes.groups, self._sampled["group"])

        def topic_of(group: int, topic: int) -> GroupTopic:
            count = survey.ledger.count(breakdown.group_topics[group, topic].sum(axis=0).tolist())
            trend, quotes = self._trend(group, topic), typical[group, topic]
            return GroupTopic(**vars(count), name=themes[topic].name, trend=trend, quotes=quotes)

        shown = []
        for at, (name, counts) in enumerate(zip(self.axes.groups, self._chosen.shown.counts.T, strict=True)):
            featured = self._is_featured(at)
            group = Group(
                **vars(survey.ledger.summary(shortened(name), counts)),
                topics=[topic_of(at, topic) for topic in self._ranked_topics(at)],
                words=self._words(places == at, NEGATIVE if survey.ledger.mood else NEITHER)
                if featured
                else None,
                periods=list(map(survey.ledger.count, breakdown.group_periods[at].tolist()))
                if featured
                else [],
            )
            shown.append(group)
        return Groups(survey.by or "", survey.by == survey.author, self._chosen.total, shown)

    def _timeline(self) -> Timeline | None:
        clock, periods, ledger = self.axes.clock, self.axes.periods, self.survey.ledger
        if clock is None or periods is None:
            return None
        places = self.axes.periods_of(self._sampled)
        worst, best = changes.extremes(
            self._breakdown,
            periods.names,
            [theme.name for theme in self.axes.sorter.themes],
            list(map(shortened, self.axes.groups)),
            lambda period, side: self._words(places == period, side),
        )
        first, last = clock.in_iso(np.array([periods.first, periods.last]))
        return Timeline(
            column=clock.column,
            unit=periods.unit,
            utc=clock.is_utc,
            offset=clock.offset,
            first=first,
            last=last,
            undated=self._overall.messages - periods.dated - periods.strays,
            strays=periods.strays,
            periods=list(map(ledger.summary, periods.names, self._breakdown.periods.T)),
            worst=worst,
            best=best,
        )

    def _words(self, these: np.ndarray, side: int) -> list[str]:
        """Those that mark out some of the sample's messages of one side, and are in no topic."""
        sample = self._sample
        told = {
            sample.families.item(sample.numbers[w]) for theme in self.axes.sorter.themes for w in theme.words
        }
        alike = sample.sides == side
        # Against all the others, any complaints would have the words of complaints.
        those = ~these & alike if np.count_nonzero(~these & alike) >= _FEWEST_TO_COMPARE else ~these
        return sample.standing_out(these & alike, those, told | self._names, _WORDS)


def _quick(model: Model) -> Model:
    """For highlights: of a careful model, the default network, as the large one would take minutes."""
    fast = getattr(model.scorer, "fast", None)
    return model if fast is None else Model(fast, model.tasks.values())
