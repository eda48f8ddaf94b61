"""What the pages' prose points to exists: pages, headings, commands and options."""

import re

import pytest

from tests.docs.not_run import COMMANDS, source_of
from tests.docs.pages import PAGES

pytestmark = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_commands_and_their_options_exist(page):
    text = page.read_text("utf-8")
    for name, rest in re.findall(r"`moodring (\w+)([^`]*)`", text):
        known = {
            option
            for parameter in COMMANDS[name].params
            for option in parameter.opts + parameter.secondary_opts
        }
        assert set(re.findall(r"(?<= )--?[a-z][\w-]*", rest)) <= {*known, "--help"}
    assert all(map(source_of, re.findall(r"`python -m ([\w.]+)", text)))
