"""What a user may say about the files to read."""

from dataclasses import dataclass

from moodring.errors import MoodringError

DATE_ORDERS = ("day-first", "month-first")
CHAT_DATE_ORDERS = (*DATE_ORDERS, "year-first")


@dataclass(frozen=True)
class ReadOptions:
    """Each setting overrides what is otherwise found from a file's content."""

    format: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    column: str | None = None
    sheet: str | None = None
    dates: str | None = None
    header: bool | None = None
    array: str | None = None
    # Not for users: it is set where answers are shown as they come, so that a pipe is not waited for.
    live: bool = False

    def __post_init__(self) -> None:
        if self.dates not in (None, *CHAT_DATE_ORDERS):
            raise MoodringError(f"--dates is {' or '.join(CHAT_DATE_ORDERS)}, not {self.dates!r}")
        if self.encoding is not None:
            try:
                "".encode(self.encoding)  # refuses codecs such as zlib, which are not for text
            except LookupError:
                raise MoodringError(
                    f"unknown encoding {self.encoding!r}: try utf-8, utf-16, cp1252, cp1251 or shift_jis"
                ) from None
