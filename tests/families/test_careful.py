"""The careful model's cascade, file and install, with a tiny encoder."""

import logging
import pickle
import socket
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import torch

import moodring
from moodring import MoodringError
from moodring.families.careful import download, large
from moodring.families.careful.disguises import undisguised
from moodring.families.careful.scorer import LONGEST_BYTES
from moodring.families.careful.wording import readable
from moodring.families.transformer.int8 import Int8Linear, has_int8
from moodring.text.tokeniser import Vocabulary
from tests import tiny_careful

SHORT = "this is a bad day"
LONG = "this is the worst day that I have had in a very long time"
FOREIGN = "Это был очень плохой день"[:20]


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    return tiny_careful.install(tmp_path, monkeypatch)


@pytest.fixture
def careful(encoder):
    return moodring.load(careful=True)


def rows(model, texts, **options):
    return model.predict(texts, scores=True, **options).to_pylist()


def test_only_the_texts_that_the_gate_picks_get_other_answers(careful):
    short, long = rows(careful, [SHORT, LONG])
    assert (short["sentiment"], short["abuse"]) == ("positive", "attack")
    assert [long] == rows(moodring.load(), [LONG])
    assert careful.predict_one(SHORT)["sentiment"].label == "positive"
    assert moodring.load(careful="always").predict_one(LONG)["sentiment"].label == "positive"


@pytest.mark.parametrize("check_language", [True, False])
def test_blank_foreign_and_huge_texts_keep_the_defaults_answers(encoder, check_language):
    texts = [None, " ", FOREIGN, "a bad day " * (LONGEST_BYTES // 10 + 1)]
    expected = rows(moodring.load(), texts, check_language=check_language)
    assert rows(moodring.load(careful="always"), texts, check_language=check_language) == expected


def test_emoji_are_the_defaults_and_cost_no_asking(careful, monkeypatch):
    expected = moodring.load().predict([SHORT])["emoji"]
    assert careful.predict([SHORT])["emoji"] == expected
    monkeypatch.setattr(large.LargeModel, "logits", None)
    assert careful.predict([SHORT], "emoji")["emoji"] == expected
    assert careful.explain(SHORT, "emoji") == moodring.load().explain(SHORT, "emoji")


def test_an_explanation_weighs_words_by_the_model_that_answered(careful):
    barely_too_long = "the day is bad and the night is bad as well"
    assert careful.explain(barely_too_long) == moodring.load().explain(barely_too_long)
    assert careful.explain(SHORT) == moodring.load(careful="always").explain(SHORT)
    assert careful.explain(None).status == "missing"


def test_scores_hardly_depend_on_the_batch_the_threads_or_the_tasks(careful):
    texts = [" ".join((tiny_careful.WORDS * 3)[n % 7 :][: n % 9 + 1]) for n in range(300)]
    together = careful.predict(texts, scores=True, threads=2)["abuse_attack"].to_numpy()
    alone = [
        careful.predict([text], "abuse", True, threads=1)["abuse_attack"][0].as_py() for text in texts[:63]
    ]
    np.testing.assert_allclose(together[:63], np.array(alone, float), atol=0.02)


def test_a_long_text_has_its_worst_windows_abuse_and_its_mean_sentiment(careful):
    model = careful.scorer.large
    windows = model._cutter.cut([text := "good day " * 8 + "bad night " * 8])
    each = large.answers(model._network, windows.rows, 0, torch.device("cpu"))
    assert len(each) > 1
    expected = np.where(model.settings["worst_window"], each.max(axis=0), each.mean(axis=0))
    np.testing.assert_allclose(model.logits([text])[0], expected, atol=1e-3)


def test_a_saved_or_pickled_careful_model_stays_careful(encoder, tmp_path):
    always = moodring.load(careful="always")
    always.save(tmp_path / "m")
    for again in (moodring.load(tmp_path / "m"), pickle.loads(pickle.dumps(always))):
        assert rows(again, [SHORT, LONG]) == rows(always, [SHORT, LONG])
        assert again.scorer.large is always.scorer.large


def test_without_int8_the_answers_are_nearly_the_same(encoder, monkeypatch):
    model = moodring.load(careful=True).scorer.large
    monkeypatch.setattr(large, "has_int8", lambda _: False)
    plain = large.LargeModel(model.settings, model.tensors)
    np.testing.assert_allclose(plain.logits([SHORT]), model.logits([SHORT]), atol=0.05)


@pytest.mark.skipif(not has_int8(torch.device("cpu")), reason="this processor has no int8 path")
def test_an_int8_layer_gives_nearly_the_same_outputs_and_gradients():
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(64, 48), torch.randn(2, 5, 64)
    inputs[..., 3] *= 30
    inputs[0, 0] = 0
    inputs.requires_grad_()
    for_exact, for_int8 = [_with_gradient(layer, inputs) for layer in (linear, _int8(linear, inputs))]
    for exact, rounded in zip(for_exact, for_int8, strict=True):
        assert (exact - rounded).norm() < 0.03 * exact.norm()


def _int8(linear, inputs):
    return Int8Linear(linear, inputs.detach().abs().amax(dim=(0, 1)), learning=True)


def _with_gradient(layer, inputs):
    outputs = layer(inputs)
    return outputs, torch.autograd.grad(outputs.square().sum(), inputs)[0]


def test_the_encoder_reads_emoji_by_name_and_no_links_or_invisible_letters():
    assert readable("@a @b i\u200bdi\xadot 🖕🏽🖕🏽 http://x.y/z ｙｏｕ’re sooooo &amp; me@x.y") == (
        "@user idiot (middle finger) you're sooo & me@x.y"
    )


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("@ann You F.O.O.L, dolts", "@user you fool , dolts"),
        ("you f\u043e\u043el", "you fool"),
        ("You FOOL, #youfool", "You FOOL, #youfool"),
    ],
)
def test_the_encoder_gets_the_plain_words_of_a_text_that_disguises_one(text, read):
    assert undisguised([text], Vocabulary(["you", "fool", ",", "dol ", " ts"])) == [read]


def test_careful_is_refused_for_another_model_and_must_be_one_of_its_values(tmp_path):
    with pytest.raises(MoodringError, match="built-in model"):
        moodring.load(tmp_path / "mine", careful=True)
    with pytest.raises(MoodringError, match='"always"'):
        moodring.load(careful="yes")


def test_a_folder_with_missing_or_other_files_is_refused(encoder):
    (encoder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(MoodringError, match=r"model\.safetensors is damaged"):
        moodring.load(careful=True)
    (encoder / "config.json").unlink()
    with pytest.raises(MoodringError, match=r"has no config\.json.*hf download"):
        moodring.load(careful=True)


def test_too_little_memory_is_said_before_anything_is_loaded(encoder, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(MoodringError, match=r"needs 0\.1 GB more memory"):
        moodring.load(careful=True)


def test_a_download_says_its_size_first_and_a_failed_one_says_what_to_do(encoder, monkeypatch, caplog):
    def offline(name, file, revision):
        assert "(100.0 MB)" in caplog.text and revision == "0" * 40
        raise ConnectionError("no route to host")

    monkeypatch.delenv(download.FOLDER_VARIABLE)
    monkeypatch.setattr(download, "hf_hub_download", offline)
    with caplog.at_level(logging.WARNING), pytest.raises(MoodringError, match=r"no route.*MOODRING_ENCODER"):
        moodring.load(careful=True)


def test_a_downloaded_encoder_opens_no_connection_and_a_damaged_one_is_named(encoder, monkeypatch):
    monkeypatch.delenv(download.FOLDER_VARIABLE)
    monkeypatch.setattr(download, "try_to_load_from_cache", lambda _, name, revision: str(encoder / name))
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it opened a connection"))
    pinned = download.PinnedEncoder(**moodring.load(careful=True).scorer.large.settings["encoder"])
    (encoder / "tokenizer.json").write_text("{}")
    with pytest.raises(MoodringError, match=r"damaged: delete .*tokenizer\.json"):
        download.encoder_folder(pinned)


def test_the_default_model_imports_nothing_of_the_careful_one_which_names_its_extra():
    program = """if True:
        import sys, moodring
        sys.modules.update(torch=None, huggingface_hub=None)
        moodring.load().predict_one("hello")
        moodring.load(careful=True)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install "moodring[careful]"' in done.stderr
