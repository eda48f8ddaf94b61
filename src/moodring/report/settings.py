"""What a user may choose about a report."""

from dataclasses import dataclass

from moodring.errors import MoodringError
from moodring.model.model import Model

PERIODS = ("hour", "day", "week", "month")
TOPIC = "topic"


@dataclass(frozen=True)
class Settings:
    by: str | None = None
    author: str | None = None
    time: str | None = None
    dates: str | None = None
    every: str | None = None
    topics: Model | None = None
    threads: int | None = None
    check_language: bool = True

    def __post_init__(self) -> None:
        if self.every not in (None, *PERIODS):
            raise MoodringError(f"--every cannot be {self.every!r}: give one of {', '.join(PERIODS)}")
        if not isinstance(self.topics, Model | None):
            raise TypeError(f"topics takes a Model, as from moodring.load, not {type(self.topics).__name__}")
        if self.topics is not None and TOPIC not in self.topics.tasks:
            raise MoodringError(
                f"the model for --topics answers {', '.join(self.topics.tasks)}, not {TOPIC}: "
                f"make one with moodring topics, or with moodring train --task {TOPIC}"
            )
