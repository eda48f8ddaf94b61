"""Sentences on what a report lacks or leaves out, each with the option that mends it."""

from collections.abc import Iterator

from moodring.files.wording import counted
from moodring.report.figures import Groups, Summary, Timeline
from moodring.report.survey import Survey

TOO_FEW = 10  # judged messages; with fewer, the page gives no verdict
_MANY_UNDATED = 0.05


def notes_on(
    survey: Survey, overall: Summary, timeline: Timeline | None, groups: Groups | None, every: str | None
) -> list[str]:
    if not overall.messages:
        return []
    notes = [*_on_times(survey, overall, timeline, every), *_on_authors(survey, groups)]
    if 0 < overall.judged < TOO_FEW:
        notes.insert(0, f"Only {counted(overall.judged, 'message')} could be judged: too few to tell a mood")
    return notes


def _on_times(
    survey: Survey, overall: Summary, timeline: Timeline | None, every: str | None
) -> Iterator[str]:
    clock = survey.clock
    if clock is None:
        yield "There is no timeline, because no column of dates was found: name one with --time"
    elif clock.is_ambiguous:
        yield (
            f"There is no timeline, because the dates in column {clock.column!r} could have the "
            "day or the month first: give --dates day-first or --dates month-first"
        )
    elif timeline is None:
        lack = "is blank" if clock.is_blank else "has no date that can be read"
        yield f"There is no timeline, because column {clock.column!r} {lack}: name another with --time"
    else:
        if timeline.undated >= _MANY_UNDATED * overall.messages:
            yield (
                f"The timeline leaves out {timeline.undated:,} of {counted(overall.messages, 'message')}, "
                f"for lack of a date that can be read in column {clock.column!r}"
            )
        if timeline.strays:
            yield f"The timeline leaves out {counted(timeline.strays, 'message')} dated far from all the rest"
        if every not in (None, timeline.unit):
            yield f"The timeline is by {timeline.unit}, because column {clock.column!r} has no times of day"


def _on_authors(survey: Survey, groups: Groups | None) -> Iterator[str]:
    if survey.by is None:
        yield "No column of authors was found: name one with --author, or group the messages with --by"
    elif groups is None:
        yield (
            f"There are no authors to compare, because column {survey.by!r} is the same throughout: "
            "name another with --author, or group the messages with --by"
        )
