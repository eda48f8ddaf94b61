"""The mlp family's cleaning, shape, neutral band and swarm."""

import pickle

import numpy as np
import pytest

import moodring
from moodring.families.mlp.cleaning import lines_for
from moodring.families.mlp.scorer import MlpScorer
from moodring.families.mlp.trainer import MlpTrainer
from moodring.model.task import Task
from moodring.text.texts import Texts

TEXTS = [f"{word} thing n{n}" for n in range(40) for word in ("good", "bad")]
LABELS = ["positive", "negative"] * 40


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("@bob I met Anna, and she LOVED it http://t.co/x", "met , loved"),
        ("Great day. Thanks, Tom!", "great day . thanks , !"),
        ("Best Day Ever", "best day ever"),
    ],
)
def test_cleaning_removes_names_links_mentions_pronouns_and_conjunctions(text, kept):
    assert lines_for(Texts.of(text), clean=True) == f"{kept} \n".encode()


def test_paper_preset_has_the_papers_shape_and_weights():
    model = moodring.train(TEXTS, LABELS, "mlp", preset="paper", epochs=1, min_steps=1, learning_rate=1e-9)
    weights = model.scorer.weights
    shapes = [weights[name].shape for name in ("hidden_0", "hidden_1", "hidden_2", "output")]
    assert shapes == [(600, 2800), (200, 600), (20, 200), (2, 20)]
    assert weights["embeddings"].shape[1] == 10
    assert weights["hidden_0"].mean() == pytest.approx(0.5, abs=0.01)
    assert model.predict_one("@ann and me").status == "ok"  # though cleaning leaves no word


def test_neutral_is_the_answer_where_the_two_scores_differ_by_less_than_the_band():
    gaps = np.array([0.5, 0.11, 0.09, 0, -0.09, -0.11])
    weights = {
        "embeddings": np.float32([0, 0, *np.arctanh(gaps)])[:, None],
        "output": np.float32([[-1], [0]]),
        "output_biases": np.zeros(2, np.float32),
    }
    settings = {"tokens": 1, "clean": False, "activation": "tanh", "layers": 0, "neutral_band": 0}
    calibrated = Task("label", ("negative", "positive"), scales=(2, 2))
    scorer, task = MlpTrainer(neutral_band=0.1).with_added_labels(
        MlpScorer(list("abcdef"), settings, weights), calibrated
    )
    table = moodring.Model(scorer, [task]).predict(list("abcdef"), scores=True)
    assert table["label"].to_pylist() == ["positive"] * 2 + ["neutral"] * 3 + ["negative"]
    assert table["label_positive"][0].as_py() == pytest.approx(0.75, abs=1e-4)


def test_trained_model_keeps_its_band():
    model = pickle.loads(pickle.dumps(moodring.train(TEXTS, LABELS, "mlp", layers=8, neutral_band=0.1)))
    assert model.task().labels == ("negative", "positive", "neutral")
    assert model.predict(["good thing n1", "bad thing n1"])["label"].to_pylist() == ["positive", "negative"]


def test_band_needs_two_labels():
    with pytest.raises(moodring.MoodringError, match="exactly two labels"):
        moodring.train(TEXTS, ["a", "b", "c", "d"] * 20, "mlp", neutral_band=0.1)


def test_swarm_lowers_the_loss_and_learns():
    model = moodring.train(
        TEXTS, LABELS, "mlp", training="swarm", layers=4, dimensions=4, tokens=3, min_steps=8, epochs=4
    )
    curve = model.about["curve"]
    assert curve[-1]["loss"] < curve[0]["loss"] / 2
    assert moodring.evaluate(model, TEXTS, LABELS).accuracy > 0.9
