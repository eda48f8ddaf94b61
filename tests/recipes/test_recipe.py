import json
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import torch

from moodring import Task
from moodring.datasets import Example, emotion
from recipes import __main__ as recipe
from recipes import answers
from recipes.identities import filled, with_identities
from recipes.int8 import use_int8
from recipes.lessons import targets_of
from recipes.settings import Settings
from recipes.typos import misspelt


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


def test_the_teacher_runs_only_on_request(tmp_path, monkeypatch):
    ran = []

    def stage(name):
        return lambda work, settings, target: (ran.append(name), target.touch())

    names = ("pretrained", "teacher", "answers", "trained")
    monkeypatch.setattr(recipe, "STAGES", {f"{name}.txt": stage(name) for name in names})
    recipe.build(tmp_path, Settings())
    assert ran == ["pretrained", "trained"]
    recipe.build(tmp_path, Settings(), with_teacher=True)
    assert ran[2:] == ["teacher", "answers", "trained"]


def test_kept_answers_are_found_by_text_and_hold_none(tmp_path):
    path, logits = tmp_path / "answers", np.array([[1.26, -30], [0.5, 2]], np.float32)
    answers.write(["first message", "second message"], logits, path)
    texts, found = answers.find(["second message", "never asked", "first message"], path)
    assert texts == ["second message", "first message"]
    np.testing.assert_allclose(found, [[0.5, 2], [1.3, -12.7]], atol=1e-5)
    assert b"message" not in path.read_bytes()


def test_the_teacher_is_readied_once_and_only_for_answers_that_are_not_cached(tmp_path, monkeypatch):
    teacher = Mock(task=Task("t", ("a", "b")), identity="it", logits=lambda texts: np.ones((len(texts), 2)))
    monkeypatch.setattr(answers, "Teacher", lambda *_: teacher)
    (tmp_path / "chosen.json").write_text(json.dumps(["chosen"] * 1000))
    asking = answers.asker(tmp_path, Settings())
    asking(["one"]), asking(["two"])
    assert answers.asker(tmp_path, Settings())(["one", "two"]).tolist() == [[1, 1], [1, 1]]
    teacher.speed_up.assert_called_once_with(["chosen"] * 500)


def test_int8_layers_follow_the_originals_despite_an_outlying_input():
    torch.manual_seed(0)
    layers, inputs = torch.nn.Sequential(torch.nn.Linear(64, 32)), torch.randn(4, 8, 64)
    inputs[..., 0] *= 50
    with torch.inference_mode(), torch.compiler.set_stance("force_eager"):
        exact = layers(inputs)
        use_int8(layers, lambda: layers(inputs))
        assert 0 < (layers(inputs) - exact).abs().mean() < 0.02 * exact.abs().mean()


def test_a_misspelt_text_keeps_its_short_words_and_first_letters():
    text = "it is a terribly disappointing and expensive holiday " * 5
    pairs = list(zip(text.split(), misspelt(text, np.random.default_rng(0)).split(), strict=True))
    assert any(old != new for old, new in pairs)
    assert all(old == new if len(old) < 4 else old[0] == new[0] for old, new in pairs)


def test_every_written_line_has_known_labels_and_placeholders():
    paths = list((Path(recipe.__file__).parent / "written").glob("*.txt"))
    assert paths
    for line in (line for path in paths for line in path.read_text("utf-8").splitlines()):
        mood, emotions, harm, text = line.split(" | ")
        assert mood in "+0-?" and harm in ".oah", line
        assert set(emotions.split(",")) <= {".", *emotion.LABELS}, line
        assert "{" not in filled(text, np.random.default_rng(0)), line
