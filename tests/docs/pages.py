"""The pages, and the examples on them. A `py` block shows another library's call, and is no example."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
OPENING = ""  # the heading of what comes before the first section
_PARTS = re.compile(r"^##+ ([^\n]+)|^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    heading: str
    language: str
    code: str


def blocks(page: str) -> Iterator[Block]:
    heading = OPENING
    for new_heading, language, code in _PARTS.findall(PAGES[page].read_text("utf-8")):
        heading = new_heading or heading
        if language in ("python", "sh"):
            yield Block(heading, language, code)


def commands(block: Block) -> Iterator[list[str]]:
    """The words of each command in a block of `sh`."""
    for line in block.code.replace("\\\n", "").splitlines():
        yield from filter(None, (shlex.split(command, comments=True) for command in line.split(" && ")))
