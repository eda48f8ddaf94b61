"""Settings and presets, from Python and from the command line."""

from pathlib import Path

import numpy as np
import pytest

from moodring import MoodringError
from moodring.families import FAMILIES, trainer_class
from moodring.training.settings import make_trainer, recorded


@pytest.mark.parametrize(
    ("family", "name", "given", "read"),
    [
        ("svm", "ngrams", "3", 3),
        ("svm", "ngrams", np.int64(3), 3),
        ("svm", "cost", "1e-2", 0.01),
        ("svm", "cost", ".5", 0.5),
        ("svm", "punctuation", "False", False),
        ("svm", "search", "true", True),
        ("svm", "min_df", "none", None),
        ("mlp", "layers", "600, 200,10", (600, 200, 10)),
        ("mlp", "layers", "[600, 20]", (600, 20)),
        ("mlp", "layers", "(600, 20)", (600, 20)),
        ("mlp", "layers", [5], (5,)),
        ("cnn", "vectors", "[old] glove.txt", Path("[old] glove.txt")),
        ("cnn", "vectors", Path("glove.txt"), Path("glove.txt")),
    ],
)
def test_values_are_read_as_the_settings_type(family, name, given, read):
    assert getattr(make_trainer(family, None, {name: given}), name) == read


def test_setting_overrides_the_preset():
    trainer = make_trainer("cnn", "paper", {"width": 7})
    assert (trainer.filters, trainer.width, trainer.pool, trainer.batch_size) == (512, 7, 5, 2048)


@pytest.mark.parametrize("family", FAMILIES)
def test_recorded_settings_of_every_preset_make_the_same_trainer(family):
    for preset in (None, *trainer_class(family).presets):
        trainer = make_trainer(family, preset, {})
        assert make_trainer(family, None, recorded(trainer)) == trainer


@pytest.mark.parametrize(
    ("family", "preset", "settings", "message"),
    [
        ("forest", None, {}, "no family 'forest': choose from fast, svm"),
        ("svm", "best", {}, "no preset 'best': choose from paper"),
        ("svm", None, {"ngram": 2}, r"no setting 'ngram' \(did you mean ngrams\?\)"),
        ("svm", None, {"ngrams": 0}, "ngrams must be a whole number from 1 to 6, not 0"),
        ("svm", None, {"ngrams": 1.5}, "a whole number"),
        ("svm", None, {"cost": "nan"}, "a number above 0"),
        ("svm", None, {"cost": float("inf")}, "a number above 0"),
        ("svm", None, {"search": '{"gamma": [1]}'}, "true or false, or a mapping of ngrams"),
        ("svm", None, {"search": "{oops"}, "search must be"),
        ("cnn", None, {"dropout": 1}, "from 0 to below 1"),
        ("cnn", None, {"vectors": 3}, "a file's path, or none"),
        ("mlp", None, {"activation": "step"}, "relu or sigmoid or tanh"),
        ("mlp", None, {"layers": "9,x"}, "a list, each a whole number"),
        ("mlp", None, {"layers": []}, "at least one hidden layer"),
        ("fasttext", None, {"max_characters": 2}, "at least min_characters"),
    ],
)
def test_mistake_names_the_cause_and_the_choices(family, preset, settings, message):
    with pytest.raises(MoodringError, match=message):
        make_trainer(family, preset, settings)
