"""Training that goes wrong is never passed off as a success."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest

import moodring
from moodring import MoodringError
from moodring.training.train import train_with

TEXTS = [f"{word} thing n{n}" for n in range(25) for word in ("good", "bad")]
LABELS = ["up", "down"] * 25


@dataclass
class Scaled:
    """Right about every text if `scale` is above zero."""

    scale: float
    family: ClassVar[str] = "scaled"

    def logits(self, texts, outputs):
        return self.scale * np.array([["bad" in text, "good" in text] for text in texts.strings()], "f4")


@dataclass(frozen=True)
class Scripted:
    first: float
    second: float
    learning_rate: float = 1

    def fit(self, job):
        return Scaled(self.first if job.validation.texts else self.second)

    def refits(self, rows):
        return True


def test_a_loss_that_overflows_is_an_error():
    with pytest.raises(MoodringError, match="lower learning_rate"):
        moodring.train(TEXTS, LABELS, learning_rate=1e6)


@pytest.mark.parametrize(("scale", "sign"), [(0, "the same scores"), (np.nan, "not numbers")])
def test_useless_weights_are_an_error(scale, sign):
    with pytest.raises(MoodringError, match=sign):
        train_with(Scripted(scale, 1), TEXTS, LABELS, validation=0.2)


@pytest.mark.parametrize("scale", [0, -1, np.nan])
def test_the_reported_scores_are_those_of_the_weights_that_are_kept(scale, caplog):
    model = train_with(Scripted(1, scale), TEXTS, LABELS, validation=0.2)
    assert model.about["validation"]["f1"] == moodring.evaluate(model, TEXTS, LABELS).f1 == 1
    assert not model.about["refitted"] and "the first fit is kept" in caplog.text
