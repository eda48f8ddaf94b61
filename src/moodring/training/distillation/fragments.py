"""Runs of a few words, to ask the teacher about. They cost it little, and show which words moved it."""

import random

_FEWEST_WORDS, _MOST_WORDS = 2, 8
_LONGEST_WORD = 20  # characters; links are dear to read, and say nothing


def fragments_of(text: str, count: int) -> list[str]:
    """They depend on the text alone, so that the cache serves them whatever the seed and the other texts."""
    words = [word for word in text.split() if len(word) <= _LONGEST_WORD and not word.startswith("@")]
    draw, runs = random.Random(text), []
    while words:
        size = draw.randint(_FEWEST_WORDS, _MOST_WORDS)
        runs.append(" ".join(words[:size]))
        del words[:size]
    draw.shuffle(runs)
    return runs[:count]
