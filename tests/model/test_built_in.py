"""What the weights in the wheel must do. The example messages are made up and model-labelled."""

import json
from pathlib import Path

import emoji
import numpy as np
import pytest

import moodring

CASES = Path(__file__).parents[3] / "shared/cases/messages.jsonl"
HARMLESS = [
    "We walked along the canal and had lunch by the lock.",
    "The minutes of Monday's meeting are attached.",
    "Remember to water the tomatoes while I am away.",
    "Tickets go on sale next week, and members get in first.",
]
MESSAGES = [
    "What a brilliant evening, thank you!",
    "The delivery was late and the box was broken.",
    *HARMLESS,
]


@pytest.fixture(scope="module")
def model():
    return moodring.load()


@pytest.mark.parametrize(
    ("text", "task", "label"),
    [
        ("Absolutely loved every minute of it", "sentiment", "positive"),
        ("The hotel wasn't clean and the staff were rude", "sentiment", "negative"),
        ("The office is on the second floor", "sentiment", "neutral"),
        ("😢", "sentiment", "negative"),
        ("I'm terrified of tomorrow's exam", "emotion", "fear"),
        ("The office is on the second floor", "emotion", "none"),
        ("you are a pathetic moron", "abuse", "attack"),
        ("My Jewish friends and I baked bread today", "abuse", "none"),
        ("💔", "abuse", "none"),
        ("please pray for my uncle", "emoji", "🙏"),
        ("Merry Christmas from our family to yours", "emoji20", "🎄"),
    ],
)
def test_plain_cases(model, text, task, label):
    assert model.predict_one(text, [task])[task].label == label


def test_the_emoji_are_many_and_not_easters(model):
    labels = model.tasks["emoji"].labels
    assert len(set(labels)) >= 200
    assert not set("🐰🐇🥚🐣") & set(labels)


@pytest.mark.parametrize("frame", ["{}", "back home at last {}"])
def test_hardly_any_emoji_is_abuse(model, frame):
    pictures = [each for each in emoji.EMOJI_DATA if "🖕" not in each]
    answers = model.predict([frame.format(each) for each in pictures], "abuse")["abuse"].to_pylist()
    flagged = {
        each: answer for each, answer in zip(pictures, answers, strict=True) if answer not in ("none", None)
    }
    assert len(flagged) <= 1, flagged
    assert set(flagged.values()) <= {"offensive"}


def test_the_raised_finger_is_offensive(model):
    assert (
        "none"
        not in model.predict(["🖕", "🖕🏿", "and a good evening to the referee 🖕"])["abuse"].to_pylist()
    )


@pytest.mark.parametrize(
    "disguised", ["m o r o n", "m.o.r.o.n", "m0r0n", "mоrоn", "mo**ro**n", "mor_on", "stupidmoron"]
)
def test_a_disguised_insult_is_still_an_attack(model, disguised):
    assert model.predict_one(f"shut up you {disguised}")["abuse"].label == "attack"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("this fucking printer again", "profanity"),
        ("you are a pathetic loser", "insult"),
        ("i will find you and break your legs", "threat"),
        ("i have been thinking about killing myself", "self_harm"),
        ("The office is on the second floor", "none"),
    ],
)
def test_harm_names_the_main_kind(model, text, label):
    assert model.predict_one(text, "harm")["harm"].label == label


def test_harm_is_answered_only_when_asked_for(model):
    assert list(model.predict_one("hello")) == ["sentiment", "emotion", "abuse", "emoji"]


@pytest.mark.parametrize(
    ("text", "fitting"),
    [
        ("our old cat died last night", "😢😔😞💔😭🕊️"),
        ("I need a coffee", "☕"),
        ("it is snowing outside", "❄️🥶"),
        ("taking the puppy to the park", "🐶🐾"),
    ],
)
def test_the_emoji_is_one_that_people_would_send(model, text, fitting):
    assert model.predict_one(text)["emoji"].label in fitting


def test_a_graver_kind_of_abuse_cannot_hold_without_offensive(model):
    thresholds = model.tasks["abuse"].thresholds
    assert thresholds["offensive"] == min(thresholds.values())


def test_repeating_a_message_hardly_moves_its_scores(model):
    once, fifty = (model.predict([f"{text} " * count for text in MESSAGES], scores=True) for count in (1, 50))
    for column in ("polarity", "emotion_joy", "emotion_anger", "abuse_offensive"):
        np.testing.assert_allclose(fifty[column], once[column], atol=0.15)


def test_one_insult_in_five_kilobytes_is_found_wherever_it_is(model):
    filler = HARMLESS * 26
    texts = [
        " ".join([*filler[:at], "You are a worthless idiot.", *filler[at:]]) for at in range(len(filler) + 1)
    ]
    assert len(texts[0]) > 5000
    assert "none" not in model.predict(texts)["abuse"].to_pylist()
    assert model.predict_one(" ".join(filler))["abuse"].label == "none"


def test_an_explanation_points_at_the_users_own_characters(model):
    for before in ("𝐎𝐊 👍🏿 &amp; so ", " ".join(HARMLESS * 30)):
        text = f"{before} thanks for nothing, you IDIOT"
        why = model.explain(text, task="abuse")
        assert why.label == model.predict_one(text)["abuse"].label != "none"
        assert text[why.spans[0].start : why.spans[0].end] == "IDIOT"


def test_explanation_displays_itself_and_text_stays_text():
    shown = moodring.load().explain("I love <b>this</b>")._repr_html_()
    assert "<b>positive</b>" in shown and ">love</span>" in shown and "<b>this" not in shown
    assert "the text is empty" in moodring.load().explain("")._repr_html_()


def test_a_blank_text_has_no_explanation(model):
    why = model.explain(" ")
    assert (why.status, why.label, why.spans) == ("empty", None, [])


@pytest.mark.skipif(not CASES.exists(), reason="the shared cases are not beside the checkout")
def test_spellings_of_one_message_get_identical_scores(model):
    pairs = [case for case in map(json.loads, CASES.read_text().splitlines()) if "same_as" in case]
    assert pairs
    first, second = (model.predict([case[key] for case in pairs], scores=True) for key in ("text", "same_as"))
    assert first.equals(second)
