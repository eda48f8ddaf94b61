"""What a report finds. The page, the workbook and the JSON all show these."""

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
    """Some messages: all of them, or a period's, a group's or a topic's."""

    name: str | None
    messages: int
    judged: int
    mood: Estimate | None  # the positive share less the negative
    attack_or_hate: Share | None
    tasks: dict[str, dict[str, Share]]


@dataclass(frozen=True)
class Count:
    """A short summary, for a group in one period or on one topic."""

    messages: int
    judged: int
    negative: int
    positive: int
    mood: float | None


@dataclass(frozen=True)
class Quote:
    """A text, and the first message that has it."""

    row: int  # counted from 1
    author: str | None
    group: str | None  # None unless messages are grouped by another column than the authors'
    time: str | None
    repeats: int  # how many messages have this text
    also_by: list[str]  # the other authors in `senders`
    senders: dict[str, int]  # the few authors who sent it most, and how often
    label: str
    score: float
    needs: list[str]
    text: str  # of a long message, the passage that matters
    highlights: list[tuple[int, int]]  # in `text`


@dataclass(frozen=True)
class Trend:
    direction: str  # rising, falling or steady
    earlier: float  # the topic's share of judged messages, in each half of the timeline
    later: float


@dataclass(frozen=True)
class Topic(Summary):
    words: list[str]  # any of which puts a message in the topic; none, if a model does that
    phrases: list[str]
    trend: Trend | None
    periods: list[int]  # its messages in each period of the timeline
    quotes: list[Quote]


@dataclass(frozen=True)
class GroupTopic(Count):
    name: str
    trend: Trend | None
    quotes: list[Quote]


@dataclass(frozen=True)
class Group(Summary):
    topics: list[GroupTopic]
    # These are None and empty unless it is among the busiest groups or the most negative.
    words: list[str] | None  # others that stand out in its complaints
    periods: list[Count]


@dataclass(frozen=True)
class Groups:
    column: str
    are_authors: bool
    total: int
    shown: list[Group]


@dataclass(frozen=True)
class Difference:
    """A topic or a group that has more of the worst period's negative messages, or the best's positive."""

    name: str | None
    count: int
    share: float  # of the period's judged messages
    usual: float  # the same in the other periods


@dataclass(frozen=True)
class Extreme:
    """The worst or the best period."""

    name: str
    mood: float
    usual: float  # the mood of the other periods
    beyond_chance: bool
    volume: float  # its messages, as a multiple of the median period's
    topics: list[Difference]
    groups: list[Difference]
    words: list[str]  # others that stand out in it


@dataclass(frozen=True)
class Timeline:
    column: str
    unit: str
    utc: bool  # otherwise, times are as the file gives them
    offset: str | None  # such as "-08:00", if the file's times have just one and it is not UTC's
    first: str
    last: str
    undated: int
    strays: int  # dated so far from the rest that they are left out
    periods: list[Summary]  # each named for its start
    worst: Extreme | None
    best: Extreme | None


@dataclass(frozen=True)
class Figures:
    source: str
    overall: Summary
    not_judged: dict[str, int]  # by status
    malformed: int  # records that were left out, and are in no other count
    topics: list[Topic]  # the most complained-of first
    timeline: Timeline | None
    groups: Groups | None
    answer_first: list[Quote] | None  # None if the model does not tell mood
    review: list[Quote] | None  # None if the model does not look for abuse
    examples: dict[str, list[Quote]]  # by label
    notes: list[str]
