"""Putting text on a terminal without letting it control the terminal."""

import logging
import re
import sys

# C0 and C1 controls but the line feed, and the marks that reorder a line.
_CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Show each control code as a replacement character. Give Rich the result as `Text`, never as markup."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def say(message: str) -> None:
    """Tell the user something, on stderr."""
    print(printable(message), file=sys.stderr)


class SayHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())
