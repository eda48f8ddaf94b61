"""Teaching a fast model the topics that the encoder gave to a sample."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from moodring.families.fast.trainer import FastTrainer
from moodring.model.model import Model
from moodring.text.lexicon import lexicon
from moodring.training.split import held_out, part
from moodring.training.train import TrainingInterrupted, train_with
from moodring.training.trainer import Labelled
from moodring.workflows.topics.clusters import NO_TOPIC
from moodring.workflows.topics.naming import OTHER

TASK = "topic"
_HELD_SHARE = 0.1
_IDLE_SHARE, _FEWEST_IDLE, _LONGEST_IDLE = 0.03, 10, 12


def taught(
    texts: list[str],
    topics: np.ndarray,
    cues: dict[str, list[str]],
    seed: int,
    report: Callable[[float], None],
) -> Model:
    """`cues` has each topic's name, and phrases that are examples of it. Labels keep that order."""
    other = len(cues)
    rows = Labelled(texts, np.where(topics == NO_TOPIC, other, topics))
    held = held_out(rows, _HELD_SHARE, seed)
    added = [*cues.values(), _idle_texts(max(int(_IDLE_SHARE * len(texts)), _FEWEST_IDLE), seed)]
    lesson, check = part(rows, ~held), part(rows, held)
    try:
        model = train_with(
            FastTrainer(),
            lesson.texts + [text for own in added for text in own],
            np.append(lesson.targets, np.repeat(np.arange(other + 1), list(map(len, added)))),
            TASK,
            seed,
            validation=(check.texts, check.targets) if held.any() else _HELD_SHARE,
            progress=lambda update: report(update.done),
        )
    except TrainingInterrupted:
        raise KeyboardInterrupt from None
    scores = model.about["validation"]
    agreement = {"texts": scores["texts"], "share": scores["accuracy"], "f1": scores["f1"]}
    task = replace(model.task(), labels=(*cues, OTHER))
    return Model(model.scorer, [task], {"texts": len(texts), "seed": seed, "agreement": agreement})


def _idle_texts(count: int, seed: int) -> list[str]:
    """Everyday words at random. They teach that a message unlike any in the sample is `other`."""
    known, draw = lexicon(), np.random.default_rng(seed)
    chances = known.frequencies.astype(float) ** 0.75
    words = draw.choice(len(chances), (count, _LONGEST_IDLE), p=chances / chances.sum())
    sizes = draw.integers(2, _LONGEST_IDLE, count)
    return [
        " ".join(known.words[word] for word in row[:size]) for row, size in zip(words, sizes, strict=True)
    ]
