import numpy as np
import pytest

from moodring import Task
from moodring.datasets import Example
from recipes import __main__ as recipe
from recipes.identities import with_identities
from recipes.lessons import targets_of
from recipes.settings import Settings


def test_an_interrupted_recipe_goes_on_from_the_stage_that_failed(tmp_path, monkeypatch):
    ran, failing = [], {"b"}

    def stage(name):
        def run(work, settings, target):
            ran.append(name)
            target.write_text(name)
            if name in failing:
                raise KeyboardInterrupt

        return run

    monkeypatch.setattr(recipe, "STAGES", {f"{name}.txt": stage(name) for name in "abc"})
    with pytest.raises(KeyboardInterrupt):
        recipe.build(tmp_path, Settings())
    failing.clear()
    assert recipe.build(tmp_path, Settings()).read_text() == "c"
    recipe.build(tmp_path, Settings())
    recipe.build(tmp_path, Settings(), again="b")
    assert "".join(ran) == "ab" + "bc" + "bc"


def test_unknown_labels_are_masked_and_several_emoji_share_a_target():
    example = Example("", ("a", "b"), ("c",))
    np.testing.assert_array_equal(
        targets_of([example], Task("t", tuple("abcd"), "multi")), [[1, 1, np.nan, 0]]
    )
    assert targets_of([example._replace(unknown=())], Task("t", tuple("abc"))).tolist() == [[0.5, 0.5, 0]]


def test_naming_an_identity_keeps_the_label():
    examples = [Example("my sister is here", ("neutral",)), Example("it rains", ("negative",))]
    (named,) = with_identities(examples, np.random.default_rng(0), copies=1)
    assert named.labels == ("neutral",)
    assert named.text.split()[:1] + named.text.split()[2:] == ["my", "sister", "is", "here"]
