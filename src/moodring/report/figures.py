"""What a report finds. The page and the JSON both show these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float  # the ends of a 95% interval
    high: float


@dataclass(frozen=True)
class Share:
    count: int
    share: float | None  # of the judged messages; None if there are none
    low: float
    high: float


@dataclass(frozen=True)
class Summary:
    """Some messages: all of them, a period's or a group's."""

    name: str | None
    messages: int
    judged: int
    mood: Estimate | None  # the positive share less the negative
    attack_or_hate: Share | None
    tasks: dict[str, dict[str, Share]]


@dataclass(frozen=True)
class Timeline:
    column: str
    unit: str
    utc: bool  # otherwise, times are as the file gives them
    first: str
    last: str
    undated: int
    periods: list[Summary]  # each named for its start


@dataclass(frozen=True)
class Groups:
    column: str
    are_authors: bool
    total: int
    shown: list[Summary]


@dataclass(frozen=True)
class Quote:
    """A text, and the first message that has it."""

    row: int  # counted from 1
    author: str | None
    time: str | None
    repeats: int  # how many messages have this text
    also_by: list[str]  # the next few authors of those
    label: str
    score: float
    text: str  # of a long message, the passage that has the label most
    highlights: list[tuple[int, int]]  # in `text`


@dataclass(frozen=True)
class Figures:
    source: str
    overall: Summary
    not_judged: dict[str, int]  # by status
    malformed: int  # records that were left out, and are in no other count
    timeline: Timeline | None
    groups: Groups | None
    review: list[Quote] | None  # None if the model does not look for abuse
    examples: dict[str, list[Quote]]  # by label
    notes: list[str]
