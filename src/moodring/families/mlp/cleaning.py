"""The paper's cleaning: without names, links, mentions, and English pronouns and conjunctions."""

import re
from itertools import filterfalse

from moodring.families.words import line_of, lines_of, words_in
from moodring.text.texts import Texts

_PRONOUNS = """i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
it its itself we us our ours ourselves they them their theirs themselves this that these those who whom whose
which what"""
_CONJUNCTIONS = (
    "and or but nor so yet although though because since unless until while whereas if whether than"
)
_REMOVED = frozenset(f"{_PRONOUNS} {_CONJUNCTIONS}".split())
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+|(?<!\w)@\w+", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")


def lines_for(texts: Texts, clean: bool) -> bytes:
    if not clean:
        return lines_of(texts)
    nameless = Texts.from_strings(_without_names(_ADDRESS.sub(" ", text)) for text in texts.strings())
    return b"".join(line_of(filterfalse(_REMOVED.__contains__, own)) for own in words_in(lines_of(nameless)))


def _without_names(text: str) -> str:
    """A name is a capitalised word that follows another word, in a text that has words in lower case too."""
    runs = text.split()
    if not any(map(str.islower, runs)):
        return text
    for at in range(len(runs) - 1, 0, -1):
        word, before = _LETTERS.match(runs[at]), runs[at - 1][-1]
        if word and len(word[0]) > 1 and word[0].istitle() and (before.isalnum() or before == ","):
            runs[at] = runs[at][word.end() :]
    return " ".join(runs)
