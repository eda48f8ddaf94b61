"""Models whose answers are plain to foresee: a label holds when the text has its name."""

import numpy as np
import pyarrow as pa
import pytest

import moodring

BUILT_IN_TASKS = [
    moodring.Task("sentiment", ("negative", "neutral", "positive"), biases=(0, 1, 0)),
    moodring.Task("emotion", ("anger", "joy", "love"), "multi"),
    moodring.Task("abuse", ("offensive", "attack", "hate"), "graded"),
    moodring.Task("emoji", ("🙂", "🔥")),
]


class NameScorer:
    family = "names"

    def __init__(self, tasks):
        self.labels = [label for task in tasks for label in task.labels]

    def logits(self, texts, outputs):
        """The more often a text has a label's name, the higher its score."""
        counts = np.array([[text.count(label) for label in self.labels] for text in texts.strings()])
        return np.where(counts, np.minimum(counts, 9), -4).astype(np.float32).reshape(texts.rows, -1)


@pytest.fixture(scope="session")
def model_of():
    return lambda *tasks: moodring.Model(NameScorer(tasks), tasks)


@pytest.fixture(scope="session")
def report_of(model_of):
    """The report on some columns. `options` are those of `build_report`."""
    like_built_in = model_of(*BUILT_IN_TASKS)

    def report_of(options=None, **columns):
        return moodring.build_report(pa.table(columns), **{"model": like_built_in, **(options or {})})

    return report_of


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr("moodring.files.limits.BATCH_ROWS", 7)


@pytest.fixture(scope="session")
def week_columns():
    """Eight days of two shops. On the sixth, the south's parcels go astray in a flood."""
    usual = ["negative, my parcel", "negative: a refund?", "positive coffee", "positive and so on", "so so"]
    rows = [
        (f"2024-03-{day:02}", shop, "bob", f"@acme {text} {day}{turn}")
        for day in range(1, 9)
        for shop in ("north", "south")
        for turn, text in enumerate(usual + ["positive, the coffee"] * 3 * (day == 2))
    ]
    lost = [f"negative, {'flood' * (at % 2)} PARCELS {at}" for at in range(27)] + [
        "negative parcel, I am stranded"
    ]
    rows += [("2024-03-06", "south", "ann" if "stranded" in text else "cy", text) for text in lost]
    return dict(zip(("time", "shop", "author", "text"), map(list, zip(*rows, strict=True)), strict=True))


@pytest.fixture(scope="session")
def week(report_of, week_columns):
    return report_of({"by": "shop"}, **week_columns)
