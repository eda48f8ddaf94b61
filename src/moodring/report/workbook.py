"""A report as an Excel workbook: a sheet for each of its summaries, and one of the messages."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from moodring.files.writers.workbook import MAX_CELL_CHARACTERS, Sheet, new_workbook
from moodring.report import sentences
from moodring.report.figures import Count, Figures, Group, GroupTopic, Quote, Summary, Topic
from moodring.report.phrasing import points
from moodring.report.rows import message_rows
from moodring.report.study import Study

MOST_MESSAGES = 200_000  # cells are slow to write
_WIDE = frozenset(["text", "finding", "quote 1", "quote 2", "quote 3"])
_MIDDLING = frozenset(["topic", "topics", "words", "phrases", "needs", "senders", "time", "about"])
_log = logging.getLogger("moodring")

Row = dict[str, Any]


def write_workbook(path: Path, figures: Figures, study: Study) -> None:
    if figures.overall.messages > MOST_MESSAGES:
        _log.warning("%s", _cut_short(figures))
    with path.open("wb") as stream, new_workbook(stream) as book:
        shares, moods = (book.add_format({"num_format": code}) for code in ("0.0%", "+0;-0;0"))
        prose = book.add_format({"text_wrap": True, "valign": "top"})

        def add(title: str, names: list[str], batches: Iterable[pa.RecordBatch]) -> None:
            sheet = Sheet(book, title, names)
            for at, name in enumerate(names):
                width = 90 if name in _WIDE else 26 if name in _MIDDLING else max(len(name) + 4, 14)
                look = shares if name.endswith(" share") else moods if name.startswith("mood") else None
                sheet.style(at, width, prose if name == "finding" else look)
            sheet.fill(batches)

        for title, rows in _summaries(figures).items():
            if rows:
                names = [name for name in rows[0] if any(row[name] is not None for row in rows)]
                add(title, names, [pa.record_batch({name: [row[name] for row in rows] for name in names})])
        add("Messages", *_messages(study))


def _summaries(figures: Figures) -> dict[str, list[Row]]:
    periods = figures.timeline.periods if figures.timeline else []
    groups = figures.groups.shown if figures.groups else []
    noun = "author" if figures.groups and figures.groups.are_authors else "group"
    return {
        "Summary": [{"about": about, "finding": finding} for about, finding in _findings(figures)],
        "Overall": [
            {"task": task, "label": label, "messages": share.count, "judged share": share.share}
            for task, shares in figures.overall.tasks.items()
            for label, share in shares.items()
        ],
        "Topics": [
            {"topic": topic.name, **_summary(topic, brief=True), **_topic(topic)}
            | {"words": ", ".join(topic.words) or None, "phrases": ", ".join(topic.phrases) or None}
            for topic in figures.topics
        ],
        "Answer first": [_quote(quote) for quote in figures.answer_first or []],
        "Periods": [{"period": period.name, **_summary(period)} for period in periods],
        f"{noun.title()}s": [{noun: group.name, **_summary(group), **_about(group)} for group in groups],
        f"Topics by {noun}": [
            {noun: group.name, "topic": topic.name, **_count(topic), **_topic(topic)}
            for group in groups
            for topic in group.topics
        ],
        "Topics by period": [
            {"topic": topic.name, "period": period.name, "messages": count}
            | {"judged share": count / period.judged if period.judged else None}
            for topic in figures.topics
            for period, count in zip(periods, topic.periods, strict=True)
        ],
        f"{noun.title()}s by period": [
            {noun: group.name, "period": period.name, **_count(count)}
            for group in groups
            for period, count in zip(periods, group.periods, strict=False)
        ],
        "To review": [_quote(quote) for quote in figures.review or []],
    }


def _findings(figures: Figures) -> Iterator[tuple[str, str]]:
    overall, timeline, groups = figures.overall, figures.timeline, figures.groups
    yield "Source", figures.source
    yield "Messages", f"{overall.messages:,}, of which {overall.judged:,} could be judged"
    if overall.mood:
        yield "Mood", f"{sentences.verdict(overall)}: {points(overall.mood.value)}, from −100 to +100"
        for about, side in (("Complaints are about", "negative"), ("Praise is about", "positive")):
            if topics := sentences.leading_topics(figures, side):
                yield about, "; ".join(f"{topic.name} ({count:,})" for topic, count in topics)
    if timeline and timeline.worst and timeline.best:
        yield "Worst period", sentences.extreme(timeline.worst, timeline.unit, "negative")
        yield "Best period", sentences.extreme(timeline.best, timeline.unit, "positive")
    yield from (("Note", note) for note in figures.notes)
    if groups and groups.total > len(groups.shown):
        yield (
            "Note",
            f"The summaries have {len(groups.shown)} of the {groups.total:,} values of {groups.column}",
        )
    if overall.messages > MOST_MESSAGES:
        yield "Note", _cut_short(figures)


def _cut_short(figures: Figures) -> str:
    return (
        f"The sheet of messages has the first {MOST_MESSAGES:,} of {figures.overall.messages:,}. "
        "The other sheets count them all"
    )


def _summary(summary: Summary, brief: bool = False) -> Row:
    row: Row = {"messages": summary.messages, "judged": summary.judged}
    for name, end in (("mood", "value"), ("mood, low", "low"), ("mood, high", "high")):
        row[name] = summary.mood and round(100 * getattr(summary.mood, end), 1)
    flagged = summary.attack_or_hate
    row |= {
        "attacks and hate": flagged and flagged.count,
        "attacks and hate share": flagged and flagged.share,
    }
    for task, shares in summary.tasks.items():
        for label, share in shares.items():
            if task == "sentiment":
                row[f"{task}: {label}"] = share.count
            if not brief:
                row[f"{task}: {label} share"] = share.share
    return row


def _count(count: Count) -> Row:
    sides = {"negative": count.negative, "positive": count.positive}
    mood = None if count.mood is None else round(100 * count.mood, 1)
    return {"messages": count.messages, **(dict.fromkeys(sides) if mood is None else sides), "mood": mood}


def _topic(topic: Topic | GroupTopic) -> Row:
    trend, texts = topic.trend, [quote.text for quote in topic.quotes] + [None] * 3
    return {
        "trend": trend and trend.direction,
        "earlier share": trend and trend.earlier,
        "later share": trend and trend.later,
        **{f"quote {at + 1}": texts[at] for at in range(3)},
    }


def _about(group: Group) -> Row:
    return {"words": ", ".join(group.words or []) or None}


def _quote(quote: Quote) -> Row:
    senders = "; ".join(f"{name} ({count})" for name, count in quote.senders.items())
    return {
        "row": quote.row,
        "label": quote.label,
        "score": quote.score,
        "needs": "; ".join(quote.needs) or None,
        "text": quote.text,
        "author": quote.author,
        "group": quote.group,
        "time": quote.time,
        "repeats": quote.repeats,
        "senders": senders if quote.also_by else None,
    }


def _messages(study: Study) -> tuple[list[str], Iterator[pa.RecordBatch]]:
    survey, (schema, batches) = study.survey, message_rows(study)
    lacking = {"author": survey.author is None, "group": survey.by == survey.author}
    lacking |= {"time": survey.clock is None, "period": study.axes.periods is None}
    names = [name for name in schema.names if not lacking.get(name)]

    def cells() -> Iterator[pa.RecordBatch]:
        room = MOST_MESSAGES
        for batch in batches:
            yield pa.record_batch([_as_cells(batch[name][:room]) for name in names], names)
            if (room := room - len(batch)) <= 0:
                return

    return names, cells()


def _as_cells(column: pa.Array) -> pa.Array:
    if pa.types.is_list(column.type):
        column = pc.binary_join(column, "; ")
    # Excel counts an emoji as two characters.
    return (
        pc.utf8_slice_codeunits(column, 0, MAX_CELL_CHARACTERS // 2) if column.type == pa.string() else column
    )
