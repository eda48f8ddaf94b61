"""What the transformer family does beyond the contract: architectures, refusals, and its file."""

import json
import multiprocessing
import os
import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest
import torch
from transformers import AutoModel

import moodring
from moodring import MoodringError
from moodring.families.transformer.encoder import fetch
from moodring.families.transformer.hardware import device
from moodring.families.transformer.network import Classifier, answers
from moodring.families.transformer.pretrained import open_config
from moodring.families.transformer.windows import cutter_of
from moodring.families.transformer.workers import map_apart
from moodring.model import file
from moodring.text.texts import Texts
from tests import tiny

WORDS = ["good", "bad", "day", "night", "a"]
TEXTS, LABELS = ["a good day", "a bad night"], ["up", "down"]
RELEASED = Path(__file__).with_name("transformer-format-1.moodring")


def train(encoder, **settings):
    return moodring.train(TEXTS, LABELS, "transformer", encoder=encoder, **{"epochs": 2, **settings})


def scores(model, texts=(*TEXTS, "good night " * 100)):
    return model.predict(texts, scores=True)["label_up"].to_pylist()


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.fixture
def encoder(tmp_path):
    return tiny.save_encoder(tmp_path / "private" / "encoder", WORDS)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return train(tiny.save_encoder(tmp_path_factory.mktemp("encoder"), WORDS))


@pytest.mark.parametrize("kind", tiny.SHAPES)
def test_architecture_learns_and_its_file_stands_alone(kind, tmp_path):
    folder = tiny.save_encoder(tmp_path / "private" / "encoder", WORDS, kind, layers=2)
    model = train(folder, epochs=25)
    assert model.predict(TEXTS)["label"].to_pylist() == LABELS
    model.save(tmp_path / "m")
    shutil.rmtree(folder)
    assert scores(moodring.load(tmp_path / "m")) == scores(model)
    assert b"private" not in (tmp_path / "m").read_bytes()
    assert not [name for name in model.scorer.export()[1] if "decoder" in name or "pooler" in name]


@pytest.mark.parametrize("kind", tiny.SHAPES)
def test_logits_are_the_networks_own_and_the_same_on_any_threads(kind, tmp_path):
    scorer = train(tiny.save_encoder(tmp_path, WORDS, kind), learning_rate=0.01).scorer
    texts = [" ".join((WORDS * 7)[size % 5 :][:size]) for size in range(1, 31)]
    rows = cutter_of(scorer.tokeniser, scorer.settings["tokens"]).cut(texts).rows
    alone = np.concatenate([scorer.logits(Texts.of(text), 2) for text in texts])
    np.testing.assert_allclose(alone, answers(scorer.network, rows, 0, device()), rtol=1e-4, atol=1e-6)
    assert np.array_equal(scorer.spread(Texts.from_strings(texts[::-1]), 2), alone[::-1])


@pytest.mark.parametrize("kind", tiny.SHAPES)
def test_an_adapter_learns_and_is_merged_into_a_file_that_stands_alone(kind, tmp_path):
    folder = tiny.save_encoder(tmp_path / "encoder", WORDS, kind, layers=2)
    model = train(folder, epochs=25, adapter_rank=2, learning_rate=0.01)
    assert model.predict(TEXTS)["label"].to_pylist() == LABELS
    before, after = (
        fetch(folder, open_config(folder))[1].state_dict(),
        model.scorer.network.encoder.state_dict(),
    )
    changed = [name for name in before if not torch.equal(before[name], after[name])]
    assert changed and all(before[name].ndim == 2 and "embed" not in name for name in changed)
    model.save(tmp_path / "m")
    assert scores(moodring.load(tmp_path / "m")) == scores(model)


def test_two_threads_work_at_once_and_leave_pytorchs_setting_alone(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    usual, both = torch.get_num_threads(), Barrier(2, timeout=30)
    assert sorted(map_apart(lambda _: (both.wait(), torch.get_num_threads()), range(2), 2)) == [
        (0, 1),
        (1, 1),
    ]
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == usual


@pytest.mark.parametrize("kind", tiny.SHAPES)
def test_encoder_is_the_one_that_the_library_would_load(kind, tmp_path):
    """Also from a classifier's weights, as those of bart-large-mnli are."""
    name, ids = str(tiny.save_classifier(tmp_path, WORDS, LABELS, kind)), torch.tensor([[0, 4, 6, 2]])
    theirs, ours = AutoModel.from_pretrained(name), fetch(name, open_config(name))[1]
    theirs = theirs.get_encoder() if theirs.config.is_encoder_decoder else theirs
    assert torch.equal(ours(input_ids=ids).last_hidden_state, theirs(input_ids=ids).last_hidden_state)


@pytest.mark.parametrize(
    ("kind", "learning"),
    [
        ("bert", ("encoder.layer.1.",)),
        ("roberta", ("encoder.layer.1.",)),
        ("distilbert", ("transformer.layer.1.",)),
        ("mpnet", ("encoder.layer.1.",)),  # not its position bias, which the lowest layer uses
        ("bart", ("layers.1.",)),  # not the embeddings' norm, which it lists last
        ("modernbert", ("layers.1.", "final_norm.")),
        ("t5", ("block.1.", "final_layer_norm.")),
    ],
)
def test_freezing_leaves_all_that_comes_later_to_learn(kind, learning, tmp_path):
    name = str(tiny.save_encoder(tmp_path, WORDS, kind, layers=2))
    network = Classifier(fetch(name, open_config(name))[1], 32, 2)
    network.freeze(1)
    for key, parameter in network.encoder.named_parameters():
        assert parameter.requires_grad == key.startswith(learning), key


@pytest.mark.parametrize(
    ("frozen", "changed"), [(None, {"embeddings", "encoder"}), (0, {"encoder"}), (9, set())]
)
def test_frozen_layers_keep_their_weights(encoder, frozen, changed):
    before = AutoModel.from_pretrained(encoder).state_dict()
    after = train(encoder, frozen_layers=frozen).scorer.network.encoder.state_dict()
    assert {key.split(".")[0] for key in after if not torch.equal(after[key].cpu(), before[key])} == changed


def test_windows_hold_every_token_between_one_pair_of_markers(model):
    windows = cutter_of(model.scorer.tokeniser, 10).cut(["good " * 30 + "bad", "", "a </s> <s>"])
    assert windows.counts.tolist() == [5, 1, 1]
    assert windows.rows[4][-2] == model.scorer.tokeniser.token_to_id("bad")
    for row in windows.rows:
        assert (row[0], row[-1], row.count(0), row.count(2)) == (0, 2, 1, 1)
        assert len(row) <= 10


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "holds config.json"),
        (lambda folder: (folder / "config.json").write_text("{"), "cannot open"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"nothing"), "cannot open"),
        (lambda folder: [path.unlink() for path in folder.glob("tokenizer*")], "no tokeniser"),
        (lambda folder: edit(folder / "config.json", num_hidden_layers=2), "lacks 16 of its encoder's"),
        (lambda folder: edit(folder / "config.json", model_type="vit"), "not an encoder of text"),
        (lambda folder: edit(folder / "config.json", auto_map={"AutoModel": "own.Own"}), "code of its own"),
        (shutil.rmtree, "cannot open"),
    ],
)
def test_unusable_encoder_is_refused(encoder, damage, message):
    damage(encoder)
    with pytest.raises(MoodringError, match=message):
        train(encoder)


def rewritten(model, path, config=(), settings=(), **tensors):
    model.save(path)
    manifest, own = file.read_file(path)
    manifest["settings"]["config"].update(config)
    manifest["settings"].update(settings)
    file.write_file(path, manifest, {name: t for name, t in (own | tensors).items() if t is not None})
    return path


def test_file_cannot_name_code_to_run(model, tmp_path):
    code = {
        "auto_map": {"AutoModel": "own.Own"},
        "attn_implementation": "eager",
        "_name_or_path": "own",
    }
    copy = moodring.load(rewritten(model, tmp_path / "m", code))
    config = copy.scorer.network.encoder.config
    assert (hasattr(config, "auto_map"), config._attn_implementation) == (False, "sdpa")
    assert scores(copy) == scores(model)


@pytest.mark.parametrize(
    "damage",
    [
        {"config": {"hidden_size": 1 << 16}},
        {"config": {"num_hidden_layers": "two"}},
        {"config": {"model_type": "vit"}},
        {"settings": {"tokens": tiny.POSITIONS + 1}},
        {"settings": {"tokens": 2}},
        {"tokeniser": torch.zeros(3, dtype=torch.uint8).numpy()},
        {"encoder.embeddings.LayerNorm.bias": None},
    ],
)
def test_file_whose_parts_do_not_fit_is_refused(model, tmp_path, damage):
    with pytest.raises(MoodringError, match="damaged"):
        moodring.load(rewritten(model, tmp_path / "m", **damage))


def test_file_of_a_released_format_still_gives_its_answers():
    """This file stands for users' own: never write it again."""
    assert scores(moodring.load(RELEASED)) == pytest.approx([0.68979, 0.31661, 0.53368], abs=1e-4)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_survives_fork_once_pytorch_has_used_several_threads(model):
    threads, packed = torch.get_num_threads(), pickle.dumps(model)
    torch.set_num_threads(2)
    try:
        torch.ones(1 << 20).sum()
        expected = scores(model)
        child = multiprocessing.get_context("fork").Process(
            target=lambda: sys.exit(not scores(model) == scores(pickle.loads(packed)) == expected),
            daemon=True,
        )
        child.start()
        child.join(60)
    finally:
        torch.set_num_threads(threads)
    assert child.exitcode == 0


def test_real_encoder_knows_words_that_the_training_texts_lack():
    texts = [
        "my dog barks",
        "a cat sleeps",
        "the horse runs",
        "we ate pizza",
        "fresh bread",
        "a bowl of soup",
    ]
    name = "sentence-transformers/all-MiniLM-L6-v2"
    model = moodring.train(
        texts,
        ["animal"] * 3 + ["food"] * 3,
        "transformer",
        encoder=name,
        epochs=8,
        frozen_layers=5,
        calibrate=False,
    )
    assert model.predict(["a little puppy", "pasta with cheese"])["label"].to_pylist() == ["animal", "food"]
    assert model.about["settings"]["encoder"] == name
