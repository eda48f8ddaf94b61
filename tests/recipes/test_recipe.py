import numpy as np
import pytest

from moodring import Task, datasets
from moodring.datasets import emotion
from moodring.datasets.matching import match_key
from recipes import __main__ as recipe
from recipes import answers, corpus, lessons, messages, settings, suggestions
from recipes.careful.examples import OUTPUTS
from recipes.identities import filled, with_identity
from recipes.material import labelled
from recipes.rewriting import misspelt
from recipes.tasks import EMOJI, shares


def test_an_interrupted_recipe_goes_on_from_the_stage_that_failed(tmp_path, monkeypatch):
    ran, failing = [], {"b"}

    def stage(name):
        def run(work, target):
            ran.append(name)
            target.write_text(name)
            if name in failing:
                raise KeyboardInterrupt

        return run

    monkeypatch.setattr(recipe, "STAGES", {f"{name}.txt": stage(name) for name in "abc"})
    with pytest.raises(KeyboardInterrupt):
        recipe.build(tmp_path)
    failing.clear()
    assert recipe.build(tmp_path).read_text() == "c"
    recipe.build(tmp_path)
    recipe.build(tmp_path, again="b")
    assert "".join(ran) == "ab" + "bc" + "bc"


def test_several_emoji_share_a_target_and_the_first_gets_most():
    np.testing.assert_allclose(shares([("b", "a")], Task("t", tuple("abc")), decay=1 / 3), [[0.25, 0.75, 0]])


def test_a_rewritten_text_keeps_its_labels_and_an_unchanged_one_is_dropped():
    plain = labelled(["it rains", "my sister is here"], sentiment=np.eye(3)[:2])
    named = plain.rewritten(lambda text: with_identity(text, np.random.default_rng(0)))
    (words,) = map(str.split, named.texts)
    assert words[:1] + words[2:] == ["my", "sister", "is", "here"]
    assert named.targets("sentiment").tolist() == [[0, 1, 0]]
    assert np.isnan(named.targets("abuse")).all()


def test_no_lesson_holds_a_text_that_is_held_out(tmp_path, monkeypatch):
    monkeypatch.setitem(
        lessons._MADE, "mine", lambda *_: labelled(["HELD out!", "free"], abuse=np.eye(3)[:2])
    )
    monkeypatch.setattr(corpus, "_protected_keys", lambda _: {match_key("held out")})
    made = lessons.material(tmp_path, "mine")
    assert (made.texts, made.targets("abuse").tolist()) == (["free"], [[0, 1, 0]])


def test_every_lesson_of_every_course_exists():
    courses = [each for each in vars(settings).values() if isinstance(each, settings.Course)]
    assert {name for course in courses for name in course.rows} <= {*lessons._MADE, *datasets.names()}


def test_sad_news_loses_its_laughter_and_harmless_text_its_rude_emoji(tmp_path, monkeypatch):
    logits = np.full((2, len(OUTPUTS)), -9.0)
    logits[0, [OUTPUTS.index(("sentiment", "negative")), OUTPUTS.index(("emotion", "sadness"))]] = 9
    monkeypatch.setattr(suggestions, "mean_logits", lambda *_: logits)
    used = suggestions._material(["sad", "harmless"], shares([("😂", "😢"), ("💩", "😂")], EMOJI))
    np.testing.assert_allclose(
        suggestions.tactful(tmp_path, used).targets("emoji"), shares([("😢",), ("😂",)], EMOJI), atol=0.01
    )


def test_the_teacher_runs_only_on_request(tmp_path, monkeypatch):
    ran = []

    def stage(name):
        return lambda work, target: (ran.append(name), target.touch())

    names = ("pretrained", "adapter", "answers", "trained")
    monkeypatch.setattr(recipe, "STAGES", {f"{name}.txt": stage(name) for name in names})
    recipe.build(tmp_path)
    assert ran == ["pretrained", "trained"]
    recipe.build(tmp_path, with_teacher=True)
    assert ran[2:] == ["adapter", "answers", "trained"]


def test_kept_answers_are_found_by_text_and_hold_none(tmp_path):
    path, logits = tmp_path / "answers", np.array([[1.26, -30], [0.5, 2]], np.float32)
    answers.write(["first message", "second message"], logits, path)
    rows, found = answers.find(["second message", "never asked", "first message"], path)
    assert rows.tolist() == [0, 2]
    np.testing.assert_allclose(found, [[0.5, 2], [1.3, -12.7]], atol=1e-5)
    assert b"message" not in path.read_bytes()


def test_only_a_rude_word_is_masked_with_stars():
    spelt = misspelt("lovely rotter " * 100, frozenset({"rotter"}), np.random.default_rng(0)).split()
    assert {word[0] for word in spelt if "*" in word} == {"r"}


def test_a_misspelt_text_keeps_its_short_words_and_first_letters():
    text = "it is a terribly disappointing and expensive holiday " * 5
    pairs = list(
        zip(text.split(), misspelt(text, frozenset(), np.random.default_rng(0)).split(), strict=True)
    )
    assert any(old != new for old, new in pairs)
    assert all(old == new if len(old) < 4 else old[0] == new[0] for old, new in pairs)


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_every_written_line_has_known_labels_and_placeholders(split):
    assert messages.lines(split)
    for line in messages.lines(split):
        assert line.sentiment in "+0-?" and line.abuse in ".oah?" and set(line.harm) <= set(".?pitxvs"), line
        assert set(line.emotions.split(",")) <= {".", "?", *emotion.LABELS}, line
        assert "{" not in filled(line.text, np.random.default_rng(0)), line
