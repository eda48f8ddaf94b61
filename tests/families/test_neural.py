"""What the cnn, bilstm and mlp families share: windows, the loop, vector files and the export."""

import gzip

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

import moodring
from moodring.families.bilstm.lstm import Lstm
from moodring.families.neural import loop
from moodring.families.neural.vector_files import read_vectors
from moodring.families.neural.windows import FIRST_WORD, PADDING, UNKNOWN, Windows, distinct, numbered
from moodring.model.task import Task
from moodring.training.checkpoints import logits_of
from moodring.training.settings import make_trainer
from moodring.training.trainer import Job, Labelled

TEXTS = [f"{word} {'very ' * (n % 11)}thing n{n}" for n in range(30) for word in ("good", "bad")]
LABELS = ["up", "down"] * 30
GLOVE = "good 1 0.5\nbad -1 0.5\ngreat 1 0.5\nawful -1 0.5\nthing 0 1e-1\n"
BRIEF = {"epochs": 1, "min_steps": 30, "learning_rate": 0.02}


@pytest.mark.parametrize(
    ("family", "preset", "settings"),
    [
        *((family, preset, {}) for family in ("cnn", "bilstm", "mlp") for preset in (None, "paper")),
        ("cnn", None, {"width": 4, "pool": 3, "tokens": 14}),
        ("cnn", None, {"filters": 21, "width": 1}),
        ("bilstm", None, {"units": 5}),
        *(("mlp", None, {"activation": name, "layers": 9}) for name in ("sigmoid", "relu", "linear")),
    ],
)
def test_export_agrees_with_the_network(family, preset, settings):
    task, rows = Task("label", ("a", "b", "c")), Labelled(TEXTS, np.arange(60) % 3)
    network, windows = make_trainer(family, preset, settings)._start(Job(task, rows, rows, 0, print))
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            if "bias" in name:
                parameter.normal_(std=0.1)
        expected = network.eval()(torch.from_numpy(windows.padded(np.arange(60), windows.lengths.max())))
    np.testing.assert_allclose(logits_of(network.scorer(), TEXTS, task), expected, atol=1e-4)


def test_long_text_is_cut_evenly_and_a_blank_one_has_a_window():
    windows = Windows.of(b"d " * 7 + b"\n\nz \n", numbered("abcd"), size=3)
    assert windows.counts.tolist() == [3, 1, 1]
    assert windows.padded(np.arange(5), 3).tolist() == [
        [5, 5, 0],
        [5, 5, 0],
        [5, 5, 5],
        *[[UNKNOWN, 0, 0]] * 2,
    ]


def test_distinct_numbers_stand_for_all_of_them_even_where_their_low_bits_agree():
    ids = np.array([[7, 7 + 1024, 7, 1024], [9, 9, PADDING, PADDING]])
    found, places = distinct(ids)
    assert (found[places] == ids).all()
    assert ((places == PADDING) == (ids == PADDING)).all()
    assert found.tolist().count(9) == 1


@pytest.mark.parametrize("scale", [0.01, 1, 30])  # from where tanh is straight to far past where it is flat
def test_lstm_agrees_with_pytorchs(scale):
    with torch.random.fork_rng(), torch.no_grad():
        torch.manual_seed(0)
        theirs, vectors = torch.nn.LSTM(5, 21), scale * torch.randn(31, 5)
        ours = Lstm(*(each.numpy(force=True) for each in theirs.parameters()))
        for backward in (False, True):
            states = ours.last_states(vectors.numpy(), np.arange(1, 31)[None], backward)
            expected = theirs(vectors[1:].flip(0) if backward else vectors[1:])[0][-1:]
            np.testing.assert_allclose(states, expected, atol=5e-6)


def test_stops_after_three_epochs_without_a_better_f1():
    scores = [point["f1"] for point in moodring.train(TEXTS, LABELS, "cnn", filters=8).about["curve"]]
    assert len(scores) == scores.index(max(scores)) + 4


def test_class_weights_lift_the_rare_label():
    texts = [f"same {('day', 'night')[n % 2]} n{n}" for n in range(100)]  # no word tells the label
    labels = ["rare"] * 10 + ["common"] * 90
    for weighted, expected in ((False, 0.1), (True, 0.5)):
        model = moodring.train(texts, labels, "cnn", calibrate=False, class_weights=weighted, **BRIEF)
        scores = model.predict_one("same day unseen")["label"].scores
        assert scores["rare"] == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("family", ["cnn", "bilstm", "mlp"])
def test_batch_read_in_pieces_teaches_the_same_as_one_read_whole(family, monkeypatch):
    losses = []
    for piece in (7, 60):
        monkeypatch.setattr(loop, "_PIECE", piece)
        model = moodring.train(TEXTS, LABELS, family, batch_size=60, dropout=0, epochs=3, min_steps=1)
        losses.append([point["loss"] for point in model.about["curve"]])
    assert losses[0] == pytest.approx(losses[1], rel=1e-3)


@pytest.mark.parametrize("family", ["cnn", "bilstm", "mlp"])
def test_bf16_learns_and_gives_float32_weights(family):
    model = moodring.train(TEXTS, LABELS, family, bf16=True, **{**BRIEF, "learning_rate": 0.005})
    assert moodring.evaluate(model, TEXTS, LABELS).accuracy > 0.9
    assert {weights.dtype for weights in model.scorer.weights.values()} == {np.dtype(np.float32)}


def test_training_leaves_pytorchs_random_state_alone():
    before = torch.get_rng_state()
    moodring.train(TEXTS, LABELS, "cnn", **BRIEF)
    assert torch.equal(before, torch.get_rng_state())


@pytest.mark.parametrize("family", ["cnn", "bilstm"])
@pytest.mark.parametrize("freeze", [True, False])
def test_pretrained_vectors_stay_fixed_or_are_trained(tmp_path, family, freeze):
    (path := tmp_path / "glove.txt").write_text(GLOVE)
    model = moodring.train(TEXTS, LABELS, family, vectors=path, freeze=freeze, **BRIEF)
    vector = model.scorer.weights["embeddings"][FIRST_WORD + model.scorer.vocabulary.index("good")]
    assert (vector.tolist() == [1, 0.5]) == freeze
    assert model.about["settings"]["vectors"] == "glove.txt"
    if freeze:  # neither word is in the training texts
        assert model.predict(["great thing", "awful thing"])["label"].to_pylist() == ["up", "down"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("word2vec.vec", ("5 2\n" + GLOVE.replace("\n", " \n")).encode()),
        ("windows.txt", ("\ufeff" + GLOVE + "\n").replace("\n", "\r\n").encode()),
        ("cased.txt", (GLOVE.title() + "good 9 9\n. . . 1 1\n\x85 1 1\n").encode()),
        ("glove.txt.gz", gzip.compress(GLOVE.encode(), mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_vector_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    found = read_vectors(tmp_path / name, {"good", "awful", "absent"}, others=1)
    assert {word: list(found[word]) for word in found} == {
        "good": [1, 0.5],
        "bad": [-1, 0.5],
        "awful": [-1, 0.5],
    }


def test_binary_vector_file_whole_and_cut_short(tmp_path):
    vectors, path = KeyedVectors(2), tmp_path / "w.bin"
    vectors.add_vectors(["Good", "bad"], np.array([[1, 2], [3, 4]], np.float32))
    vectors.save_word2vec_format(str(path), binary=True)
    assert read_vectors(path, {"good"})["good"].tolist() == [1, 2]
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(moodring.MoodringError, match="damaged"):
        read_vectors(path, {"good"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GLOVE + "cut 1", "line 6 has 1 numbers, not 2"),
        (GLOVE + "long 1 2 3", "line 6 has 3 numbers, not 2"),
        ("9 2\n" + GLOVE, "5 vectors of the 9"),
        ("good 1 x", "damaged"),
        ("good 1 nan", "not finite"),
        ("", "0 vectors"),
        ("text,label", "not a vector"),
        ("bueno 1 2", "none of the texts' words"),
    ],
)
def test_damaged_vector_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(moodring.MoodringError, match=cause):
        read_vectors(tmp_path / "v.txt", {"good"})


def test_missing_vectors(tmp_path):
    with pytest.raises(moodring.MoodringError, match="no vector file"):
        moodring.train(TEXTS, LABELS, "cnn", vectors=tmp_path / "absent.txt")
    with pytest.raises(moodring.MoodringError, match="give vectors"):
        moodring.train(TEXTS, LABELS, "cnn", freeze=True)
