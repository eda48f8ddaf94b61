"""`moodring.adapt`: corrections, thresholds and word lists, on the default model and the careful one."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import moodring
from moodring import MoodringError
from moodring.families.fast.adaptation.corrections import Corrections, features
from moodring.text.texts import Texts
from tests import tiny_careful

FIXES = {
    "go back to the tutorial island": "attack",
    "enjoy your participation trophy, champ": "attack",
    "somebody skipped the instructions again": "offensive",
    "you are a fucking genius with that sniper": "none",
    "kill the stupid goblin first": "none",
}
ORDINARY = ["good morning everyone", "thanks, see you tomorrow", "when does the shop open?"]
INSULTS = ["you are a stupid idiot", "shut up you worthless moron"]


def answers(model, texts, task="abuse"):
    return model.predict(list(texts), task)[task].to_pylist()


def scores(model, texts, tasks=None):
    return model.predict(texts, tasks or list(model.tasks), scores=True).to_pylist()


@pytest.fixture(scope="module")
def model():
    return moodring.load()


@pytest.fixture(scope="module")
def corrected(model):
    return moodring.adapt(model, list(FIXES), list(FIXES.values()))


@pytest.fixture(scope="module")
def listed(model):
    block = ["zorblax", "Pineapple", "loot goblin", "🍍", "zop", "tit"]
    return moodring.adapt(model, block=block, allow=["bitch", "fucking", "kill", "blue tit"])


def test_corrections_are_learned_and_other_answers_stay(model, corrected):
    assert answers(corrected, FIXES) == list(FIXES.values()) != answers(model, FIXES)
    assert answers(corrected, ORDINARY + INSULTS) == answers(model, ORDINARY + INSULTS)
    figures = corrected.about["adapted"]
    assert figures["corrections"]["right_after"] == len(FIXES) > figures["corrections"]["right_before"]
    assert figures["unrelated"]["changed"]["abuse"] < 0.05
    assert "adapted" not in model.about


def test_other_tasks_and_the_language_check_are_untouched(model, corrected):
    texts, others = [*FIXES, "Это был очень плохой день", "", None], [t for t in model.tasks if t != "abuse"]
    assert scores(corrected, texts, others) == scores(model, texts, others)
    assert (corrected.family, corrected.tasks) == ("fast", model.tasks)


def test_a_correction_carries_over_to_new_messages(model):
    things = "patch map skin boss song trailer level update raid event mode quest".split()
    frames = ["that {} is so mid", "pretty mid {} honestly", "the new {} feels mid"]
    texts = [frame.format(thing) for thing in things[:9] for frame in frames]
    adapted = moodring.adapt(model, texts, ["positive"] * len(texts))
    new = [f"that {thing} is so mid" for thing in things[9:]]
    assert answers(adapted, new, "sentiment") == ["positive"] * 3 != answers(model, new, "sentiment")
    before, after = (each.predict_one("the event is mid")["sentiment"].scores for each in (model, adapted))
    assert after["positive"] > 2 * before["positive"]
    held = adapted.about["adapted"]["corrections"]["held_out"]
    assert held["f1_after"] > held["f1_before"]


@pytest.mark.parametrize(
    ("task", "labels", "held"),
    [
        ("emotion", [["fear", "trust"], []], [["fear", "trust"], []]),
        ("abuse", [["hate"], ["offensive", "attack"]], [["offensive", "hate"], ["offensive", "attack"]]),
        ("emoji20", ["🎄", "📷"], [["🎄"], ["📷"]]),
    ],
)
def test_every_kind_of_task_is_corrected(model, task, labels, held):
    texts = ["the ferry leaves at noon", "so happy about the gazebo"]
    adapted = moodring.adapt(model, texts, labels, task)
    assert [adapted.predict_one(text, task)[task].labels for text in texts] == held


def test_the_kernel_adds_what_the_fit_counts_on(model):
    vocabulary, random = model.scorer.vocabulary, np.random.default_rng(0)
    for text in ("no no no", "a long, long day " * 30):
        tokens = vocabulary.encode(Texts.of(text))
        keys, shares = features(tokens.ids)
        weights, logits = random.normal(size=(len(keys), 11)), np.zeros((1, 12), np.float32)
        Corrections(len(vocabulary), keys, np.arange(2, 13), weights).add(tokens, logits)
        np.testing.assert_allclose(logits[0], [0, 0, *(shares @ weights)[:10]], atol=1e-4)


def test_the_last_label_of_a_repeated_text_wins_and_foreign_texts_are_counted(model, caplog):
    texts = ["Nice hat", "nice hat", "Это был очень плохой день", None]
    adapted = moodring.adapt(model, texts, ["positive", "negative", "neutral", "neutral"])
    assert answers(adapted, ["nice hat"], "sentiment") == ["negative"]
    assert (
        "different labels for 'Nice hat'" in caplog.text and "1 text that the model declines" in caplog.text
    )


def test_answers_that_were_right_already_change_nothing(model):
    adapted = moodring.adapt(model, ["I love this, thank you so much!"], ["positive"])
    assert scores(adapted, ORDINARY) == scores(model, ORDINARY)


def test_thresholds_change_answers_and_no_score(model):
    strict = moodring.adapt(model, thresholds={"Offensive": 1, "attack": 1, "hate": 1, "joy": 0.9})
    assert (strict.tasks["abuse"].thresholds["attack"], strict.tasks["emotion"].thresholds["joy"]) == (1, 0.9)
    before, after = (each.predict_one(INSULTS[0])["abuse"] for each in (model, strict))
    assert before.label != after.label == "none" and before.scores == after.scores
    assert strict.about["adapted"]["unrelated"]["changed"]["abuse"] > 0


def test_corrections_meet_the_new_thresholds(model):
    thresholds = {"offensive": 0.9, "attack": 0.95}
    adapted = moodring.adapt(model, list(FIXES), list(FIXES.values()), thresholds=thresholds)
    assert answers(adapted, FIXES) == list(FIXES.values())


def test_a_blocked_word_is_caught_through_disguises(listed):
    texts = [
        *"zorblax ZORBLAX! z0rbl4x zorblaaaax z*rblax #zorblax zorblaxs zórblax ｚｏｒｂｌａｘ".split(),
        *"zor\u200bblax z\u043erblax z.o.r.b.l.a.x zor-blax zorb|ax p1n3appl3 p!neapple 🍍".split(),
        *["z o r b l a x", "z o p", "what a Loot GOBLIN", "lovely day " * 100 + "zorblax"],
    ]
    found = answers(listed, [f"thank you, {text}" for text in texts])
    assert [text for text, label in zip(texts, found, strict=True) if label in (None, "none")] == []


def test_other_words_are_not_blocked(model, listed):
    texts = ["nice title", "a zorblaxquv stamp", "good loot", "the goblin has loot", "pine and apple"]
    assert answers(listed, texts) == ["none"] * len(texts)
    assert scores(listed, ORDINARY) == scores(model, ORDINARY)


def test_an_allowed_word_does_not_count_but_the_others_do(model, listed):
    texts = ["you are a bitch", "B1TCH", "this is fucking great", "I saw a blue tit"]
    assert answers(listed, texts) == ["none"] * 4 != answers(model, texts)
    assert "none" not in answers(listed, ["you stupid fucking moron", "bitch, zorblax"])
    assert scores(listed, texts, "sentiment") == scores(model, texts, "sentiment")


def test_an_allowed_word_lowers_harm_but_never_hides_self_harm(model, listed):
    before, after = (
        each.predict_one("I fucking want to kill myself", "harm")["harm"] for each in (model, listed)
    )
    assert after.scores["self_harm"] == before.scores["self_harm"]
    assert after.scores["profanity"] < before.scores["profanity"]


def test_a_correction_neither_unblocks_a_word_nor_blames_an_allowed_one(listed, caplog):
    adapted = moodring.adapt(listed, ["my zorblax", "bitch move, kiddo"], ["none", "attack"])
    assert answers(adapted, ["my zorblax", "bitch move, kiddo", "bitch"]) == ["offensive", "attack", "none"]
    assert "1 correction could not be learned" in caplog.text


def test_adapting_again_keeps_what_was_learned_and_the_later_list_wins(corrected):
    twice = moodring.adapt(corrected, ["what a day"], ["negative"], block=["zorblax", "florp"])
    thrice = moodring.adapt(twice, allow=["florp"])
    assert answers(thrice, [*FIXES, "my zorblax", "my florp"]) == [*FIXES.values(), "offensive", "none"]
    assert answers(thrice, ["what a day"], "sentiment") == ["negative"]


def test_it_is_saved_whole_and_a_text_is_scored_alike_alone(listed, tmp_path):
    adapted = moodring.adapt(listed, list(FIXES), list(FIXES.values()), thresholds={"hate": 0.7})
    adapted.save(tmp_path / "m")
    texts = [*FIXES, "you bitch", None, "zorblax", "das ist wirklich ein sehr schöner Tag"]
    for again in (moodring.load(tmp_path / "m"), pickle.loads(pickle.dumps(adapted))):
        assert [scores(again, [text])[0] for text in texts] == scores(adapted, texts)
    assert adapted.explain("see you soon, zorblax", "abuse").spans[0].text == "zorblax"


def test_all_of_it_holds_on_the_careful_model(tmp_path, monkeypatch):
    tiny_careful.install(tmp_path, monkeypatch)
    careful = moodring.load(careful=True)
    long = "the night is long and the day is longer than I can say"
    texts, labels = ["a lovely picnic", long, "the gazebo leaks"], ["none", "attack", "none"]
    assert answers(careful, texts) == ["attack", "none", "attack"]
    moodring.adapt(careful, texts, labels, block=["zorblax"]).save(tmp_path / "m")
    adapted = moodring.load(tmp_path / "m")
    assert (adapted.family, answers(adapted, texts)) == ("careful", labels)
    assert adapted.predict_one("a lovely picnic, z0rblax")["abuse"].scores["offensive"] == 1
    assert scores(adapted, texts, "sentiment") == scores(careful, texts, "sentiment")


def test_the_large_model_is_not_shown_an_allowed_word(tmp_path, monkeypatch):
    tiny_careful.install(tmp_path, monkeypatch)
    careful = moodring.load(careful=True)

    def touchy(texts, *_):
        rude = np.array([["night" in text or "bad" in text] for text in texts])
        return np.where(rude, 9.0, -9.0).repeat(len(careful.scorer.blend.columns), axis=1)

    monkeypatch.setattr(careful.scorer.large, "logits", touchy)
    texts = ["good night", "night, night", "bad night"]
    assert "none" not in answers(careful, texts)
    assert [x == "none" for x in answers(moodring.adapt(careful, allow=["night"]), texts)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "nothing to adapt to"),
        ({"texts": ["a"]}, "both texts and labels"),
        ({"texts": ["a"], "labels": ["rude"]}, "has no label 'rude'"),
        ({"texts": ["a"], "labels": ["none"]}, "name the task"),
        ({"texts": ["a"], "labels": [["positive", "negative"]]}, "exactly one label"),
        ({"texts": ["a"] * 20_001, "labels": ["positive"] * 20_001}, "the limit is 20,000"),
        ({"texts": ["Это был очень плохой день"], "labels": ["positive"]}, "not English"),
        ({"thresholds": {"attack": 80}}, "at most 1"),
        ({"thresholds": {"attack": float("nan")}}, "at most 1"),
        ({"thresholds": {"positive": 0.5}}, "no threshold: choose from anger"),
        ({"thresholds": {"attack": 0.5}, "task": "mood"}, "no task 'mood'"),
        ({"allow": ["Noob"], "block": ["noob"]}, "both allowed and blocked"),
        ({"block": ["https://spam.example"]}, "all links alike"),
        ({"block": ["@spammer"]}, "all mentions alike"),
        ({"block": ["x" * 101]}, "over 100 characters"),
    ],
)
def test_bad_input_names_the_cause(model, arguments, message):
    with pytest.raises(MoodringError, match=message):
        moodring.adapt(model, **arguments)


def test_one_string_is_no_list_of_words(model):
    with pytest.raises(TypeError, match="not one string"):
        moodring.adapt(model, block="noob")


def test_a_trained_model_keeps_its_scores_when_it_learns_a_new_word():
    own = moodring.train(["buy now", "hello"] * 10, [["spam"], []] * 10, task="abuse")
    adapted = moodring.adapt(own, block=["zorblax"])
    assert scores(adapted, ORDINARY) == scores(own, ORDINARY)
    assert answers(adapted, ["hello zorblax"]) == ["spam"]


def test_another_family_takes_thresholds_only():
    own = moodring.train(["buy now", "hello"] * 10, [["spam"], []] * 10, "svm")
    assert moodring.adapt(own, thresholds={"spam": 0.9}).task().thresholds == {"spam": 0.9}
    with pytest.raises(MoodringError, match="train it again"):
        moodring.adapt(own, ["hello"], ["spam"])


def test_the_command_needs_no_extra(tmp_path):
    (tmp_path / "fixes.csv").write_text("text,label\nnice hat,attack\n")
    program = """if True:
        import sys
        sys.modules.update(torch=None, sklearn=None, scipy=None)
        from moodring.cli import main
        main(["adapt", "fixes.csv", "-o", "m"])
    """
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert answers(moodring.load(tmp_path / "m"), ["nice hat"]) == ["attack"]
