"""Copy lines of `written/` into the package, for `moodring.adapt`: python -m recipes.adapting_samples"""

import random
from pathlib import Path

from moodring.workflows.adapting.samples import ANCHORS, UNRELATED
from recipes import messages
from recipes.identities import PLACEHOLDER

_MILD = set(".?pi")  # of the marks for harm: none, profanity or an insult


def write(path: Path, split: str, count: int) -> None:
    texts = [
        line.text
        for line in messages.lines(split)
        if line.abuse != "h" and set(line.harm) <= _MILD and not PLACEHOLDER.search(line.text)
    ]
    path.write_text("".join(f"{text}\n" for text in sorted(random.Random(0).sample(texts, count))), "utf-8")


if __name__ == "__main__":
    write(ANCHORS, "train", 3_000)
    write(UNRELATED, "validation", 1_000)
