"""A lesson in scores such as "3/10". Tweets hold few, and their numbers are mostly dates."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from recipes.material import Material, labelled
from recipes.rewriting import choice

_NUMBERS = "zero one two three four five six seven eight nine ten".split()
_FRAMES = (
    "I'd give it {}|{} from me|rating: {}|overall {}|{} for the hotel|giving them {}|this one gets {}|"
    "we rated the trip {}|{} overall|app is {}|that meal was {}|my score is {}|{}, that is my review"
).split("|")
_TEXTS = 4000
_LOW, _HIGH = 0.4, 0.7  # of the scale. A score between them is neutral


def ratings(work: Path, random: Generator) -> Material:
    texts, moods = [], []
    for _ in range(_TEXTS):
        top = choice((5, 5, 10, 10, 100), random)
        score = int(random.integers(top + 1))
        spelt = top <= 10 and random.random() < 0.3
        given, best = (_NUMBERS[score], _NUMBERS[top]) if spelt else (score, top)
        forms = [f"{given} out of {best}", f"{given} out of {best}" if spelt else f"{given}/{best}"]
        stars = [f"{given} star{'s' * (score != 1)}"] * 2 * (top == 5)
        form = choice(forms + stars, random)
        texts.append(choice(_FRAMES, random).format(form) if form in stars or random.random() < 0.7 else form)
        moods.append((score > _LOW * top) + (score >= _HIGH * top))
    return labelled(texts, sentiment=np.eye(3)[moods], abuse=0, harm=0)
