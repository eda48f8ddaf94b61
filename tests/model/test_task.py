"""A task's thresholds and offsets."""

import copy
import json
import operator

import msgspec
import pytest

from moodring import Task

TASK = Task("flags", ("spam", "rude"), "multi", decisions=(0.25, 0.5))


@pytest.mark.parametrize(
    "change",
    [
        lambda: operator.setitem(TASK.thresholds, "spam", 0.9),
        lambda: TASK.thresholds.update(spam=0.9),
        lambda: operator.setitem(Task("mood", ("up", "down")).offsets, "up", 1),
    ],
)
def test_a_change_that_would_have_no_effect_is_refused(change):
    with pytest.raises(TypeError, match=r"moodring\.adapt"):
        change()


def test_thresholds_can_be_copied_and_written_as_json():
    for own in (dict(TASK.thresholds), TASK.thresholds.copy(), copy.deepcopy(TASK.thresholds)):
        own["spam"] = 0.9
    for written in (json.dumps(TASK.thresholds), msgspec.json.encode(TASK.thresholds)):
        assert json.loads(written) == {"spam": 0.25, "rude": 0.5}
