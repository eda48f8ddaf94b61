"""Texts misspelt as people misspell them, by accident or to slip past a filter. Their meaning stays."""

import re

from numpy.random import Generator

_WORD = re.compile(r"[^\W\d_]{4,}")
_LOOKALIKES = str.maketrans("aeiosAEIOS", "@310$@310$")
_SHARE = 0.3  # of a text's words


def misspelt(text: str, random: Generator) -> str:
    def changed(found: re.Match[str]) -> str:
        word = found[0]
        if random.random() >= _SHARE:
            return word
        at = random.integers(1, len(word) - 1)
        before, letter, after = word[:at], word[at], word[at + 1 :]
        middles = ("", letter * 2, "*", letter.translate(_LOOKALIKES))
        spellings = (*(before + middle + after for middle in middles), before + after[0] + letter + after[1:])
        return spellings[random.integers(len(spellings))]

    return _WORD.sub(changed, text)
