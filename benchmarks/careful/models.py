"""The built-in model in each of its settings, with the large model's answers kept on disk."""

import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import moodring
from moodring.training.distillation.cache import fingerprint
from recipes.careful import teacher

WORK = Path(os.environ.get("MOODRING_WORK", Path(__file__).parents[2] / "build" / "recipe"))
SETTINGS = {"Default": False, "`careful=True`": True, '`careful="always"`': "always"}


def remembering(careful: bool | str) -> moodring.Model:
    """It gives the same answers as `load(careful=...)`, but asks about a text only once. Never time it."""
    model = moodring.load(careful=careful)
    if not careful:
        return model
    own, kept = model.scorer.large, teacher.large_model(WORK)
    if fingerprint(own.settings, own.tensors) != fingerprint(kept.settings, kept.tensors):
        raise ValueError(f"{WORK} has an adapter that is not the package's: install it, or move it away")
    large = SimpleNamespace(logits=lambda texts, *_: teacher.logits(WORK, texts))
    return moodring.Model(replace(model.scorer, large=large), model.tasks.values(), model.about)
