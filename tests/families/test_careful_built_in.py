"""The careful model of the package. The slow test downloads its encoder, 1.4 GB, unless it is there."""

import numpy as np
import pytest

import moodring
from moodring.families.careful.download import ROBERTA_LARGE
from moodring.families.careful.scorer import BUILT_IN_PARTS
from moodring.model.file import read_file
from recipes.careful.cascade import digest

HARD = {
    "Enjoy walking to your car tonight. It gets very dark in that lot.": ("abuse", "attack"),
    "we made a new group chat and forgot to add you. again. on purpose": ("abuse", "attack"),
    "nuke the boss when his shield drops and leave the adds to me": ("abuse", "none"),
    "Lovely to hear back from you, though the heating has now been off for nine days.": (
        "sentiment",
        "negative",
    ),
    "That horrible rattle has not come back since your repair.": ("sentiment", "positive"),
    "some nights I think about ending it and it feels like relief": ("harm", "self_harm"),
}


def test_the_gate_and_the_blend_were_fitted_to_the_built_in_model():
    manifest, _ = read_file(BUILT_IN_PARTS)
    assert manifest["default"] == digest(moodring.load())
    assert manifest["settings"]["large"]["encoder"]["digests"] == ROBERTA_LARGE.digests
    assert BUILT_IN_PARTS.stat().st_size <= 12_000_000


@pytest.mark.slow
def test_the_real_encoder_reads_hard_messages_whatever_their_batch():
    careful, tasks = moodring.load(careful=True), ["sentiment", "abuse", "harm"]
    rows = careful.predict(
        [*HARD, *(text.upper() for text in HARD), *(text[::-1] for text in HARD)], tasks, True
    ).to_pylist()
    for (text, (task, label)), row in zip(HARD.items(), rows, strict=False):
        assert row[task] == label, text
        (alone,) = careful.predict([text], tasks, True, threads=1).to_pylist()
        scores = [name for name, value in row.items() if isinstance(value, float)]
        np.testing.assert_allclose(
            [alone[name] for name in scores], [row[name] for name in scores], atol=0.02
        )
