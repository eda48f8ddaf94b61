"""`moodring.find_topics` and `moodring topics`, with word vectors in place of the sentence encoder."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

import moodring
from moodring import MoodringError
from moodring.cli import main
from moodring.workflows.topics import sample
from moodring.workflows.topics.described import keyword_hits, read_topics
from moodring.workflows.topics.encoder import MINILM, Encoder
from moodring.workflows.topics.naming import names_of, phrases_of
from tests import tiny_topics

THEMES = {
    "luggage": ["luggage", "suitcase", "baggage", "bag"],
    "refund": ["refund", "payment", "money", "invoice"],
    "meal": ["meal", "sandwich", "chicken", "salad"],
}
_draw = random.Random(0)
TRUTH = [theme for theme, size in zip(THEMES, (60, 45, 30), strict=True) for _ in range(size)]
TEXTS = [
    "{} awful, the {} and my {} {}".format(
        _draw.choice(["@ZoomAir zoom", "@Flyco"]),
        _draw.choice([theme, *THEMES[theme]]),
        _draw.choice(THEMES[theme]),
        n,
    )
    for n, theme in enumerate(TRUTH)
]


@pytest.fixture(autouse=True)
def _encoder(monkeypatch):
    tiny_topics.install(monkeypatch)


def test_finds_the_themes_and_names_them_without_handles_or_mood(tmp_path):
    moodring.find_topics([*TEXTS, None, " "], count=3).save(tmp_path / "m")
    model = moodring.load(tmp_path / "m")
    *names, other = model.task().labels
    assert (model.family, list(model.tasks), other) == ("fast", ["topic"], "other")
    for name, words in zip(names, THEMES.values(), strict=True):
        assert set(name.split(", ")) <= set(words)
    assert model.predict(TEXTS)["topic"].to_pylist() == [names[list(THEMES).index(theme)] for theme in TRUTH]
    assert [topic["texts"] for topic in model.about["topics"]] == [60, 45, 30, 0]
    assert model.predict_one("who won the election yesterday")["topic"].label == "other"


def test_described_topics_reach_beyond_their_keywords_and_leave_the_rest(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("\n".join(TEXTS))
    topics = ["--topic", "Lost luggage: suitcases,", "--topic", "billing: refund, chargeback"]
    with pytest.raises(SystemExit, match="0"):
        main(["topics", "a.txt", "-o", "m.moodring", *topics])
    model = moodring.load("m.moodring")
    assert model.task().labels == ("Lost luggage", "billing", "other")
    wanted = dict(zip(THEMES, model.task().labels, strict=True))
    given = model.predict(TEXTS)["topic"].to_pylist()
    assert np.mean([wanted[theme] == topic for theme, topic in zip(TRUTH, given, strict=True)]) > 0.9
    assert model.predict_one("chargeback")["topic"].label == "billing"
    assert "%  Lost luggage (" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 1}, "from 2 to 100"),
        ({"count": 2.5}, "whole number"),
        ({"count": 50}, "ask for 27 at most"),
        ({"count": 3, "topics": {"a": []}}, "either"),
        ({"topics": {}}, "no topic is described"),
        ({"topics": {"Bags": [], "bags ": []}}, "given twice"),
        ({"topics": {" ": ["a"]}}, "no name"),
        ({"topics": {"bags": [], "Other": ["misc"]}}, "takes no keywords"),
        ({"seed": -1}, "seed"),
        ({"texts": ["same"] * 50 + ["@ann SAME!", None]}, "at least 20 different messages, and there are 1"),
    ],
)
def test_bad_input_names_the_cause(options, message):
    with pytest.raises(MoodringError, match=message):
        moodring.find_topics(**{"texts": TEXTS} | options)


@pytest.mark.parametrize(
    "options", [{"texts": "a.csv"}, {"topics": "bags"}, {"topics": {"bags": "suitcase"}}]
)
def test_a_bare_string_is_refused(options):
    with pytest.raises(TypeError):
        moodring.find_topics(**{"texts": TEXTS} | options)


def test_sample_is_even_and_does_not_depend_on_order(monkeypatch):
    monkeypatch.setattr(sample, "MOST_TEXTS", 200)
    texts = [f"{half} {n}" for half in ("early", "late") for n in range(3000)]
    drawn = sample.sample_of(iter(texts), seed=0)
    assert drawn == sample.sample_of(texts[::-1], seed=0) != sample.sample_of(texts, seed=1)
    assert len(drawn) == 200 and min(Counter(text[0] for text in drawn).values()) > 75


def test_keywords_match_whole_words_in_any_form():
    topics = read_topics({"late": ["delay", "never arrived"], "cards": ["top up", "?"]})
    texts = ["Delayed, and it never arrives", "my Top-Up", "later a placard?"]
    assert keyword_hits(texts, topics).tolist() == [[2, 0], [0, 1], [0, 0]]


def test_names_are_phrases_where_words_go_together_and_are_never_alike():
    texts = ["the gift card is bad", "a gift card please"] * 3 + ["thanks so much"] * 4 + ["so", "the"]
    phrases = phrases_of(texts, np.repeat([0, 1, 2, 3], [6, 4, 1, 1]), 4)
    assert names_of(phrases)[::2] == ["gift card", "mixed"]
    assert len(set(names_of(phrases))) == 4


def test_real_encoder_puts_like_meanings_together():
    if not isinstance(
        try_to_load_from_cache(MINILM.name, "model.safetensors", revision=MINILM.revision), str
    ):
        pytest.skip("the encoder has not been downloaded")
    first, *others = Encoder()(
        ["my bag is lost", "they cannot find our luggage", "the soup is cold", "", "a " * 999]
    )
    assert (others @ first).argmax() == 0
    assert np.linalg.norm(others, axis=1) == pytest.approx(1)
