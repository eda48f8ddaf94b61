"""What every family in the registry must do."""

import json
import multiprocessing
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

import moodring
from moodring.families import FAMILIES, scorer_class
from tests import tiny

CUES = {
    "billing": ["invoice", "refund", "charged"],
    "Lieferung 📦": ["paket", "verspätet", "courier"],
    "故障": ["坏了", "死机", "сломался"],
}
FILLER = ["the", "my", "is", "today", "again", "please", "why", "order", "really", "now", "hello", "still"]
ODD = [
    "never seen wörds",
    "!!!",
    "a\nb\0c </s> __label__0 LABEL0",
    "lone \ud83d surrogate &#xD83D;",
    "9" * 20_000,
    "invoice refund " * 2000,
]
# Small networks keep the suite quick.
SETTINGS = {
    "fast": {"epochs": 3},
    "cnn": {"filters": 32},
    "bilstm": {"units": 16},
    "mlp": {"layers": (48, 16)},
}

pytestmark = pytest.mark.parametrize("family", FAMILIES)


@pytest.fixture(scope="module", autouse=True)
def _tiny_encoder(tmp_path_factory):
    words = [*FILLER, *(cue for cues in CUES.values() for cue in cues), "lovely", "awful"]
    folder = tiny.save_encoder(tmp_path_factory.mktemp("encoder"), words)
    SETTINGS["transformer"] = {"encoder": folder, "frozen_layers": None}  # its embeddings are random


def examples(count, seed, multi=False):
    draw = random.Random(seed)
    texts, labels = [], []
    for _ in range(count):
        held = draw.sample(list(CUES), draw.randint(0, 2) if multi else 1)
        words = draw.choices(FILLER, k=draw.randint(2, 5))
        words += [cue for label in held for cue in draw.sample(CUES[label], 2)]
        texts.append(" ".join(draw.sample(words, len(words))))
        labels.append(held if multi else held[0])
    return texts, labels


def train(family, multi=False, seed=0):
    return moodring.train(*examples(300, 0, multi), family=family, seed=seed, **SETTINGS.get(family, {}))


trained = cache(train)


def answers(model, texts, **options):
    return model.predict(texts, scores=True, **options).to_pylist()


@pytest.mark.parametrize("multi", [False, True])
def test_learns_labels_in_any_language(family, multi):
    model = trained(family, multi)
    assert (model.family, list(model.tasks), model.task().multi_label) == (family, ["label"], multi)
    assert set(model.task().labels) == set(CUES)
    assert moodring.evaluate(model, *examples(300, 0, multi)).f1 > 0.95
    assert moodring.evaluate(model, *examples(200, 1, multi)).f1 > 0.9


@pytest.mark.parametrize("multi", [False, True])
def test_saved_or_pickled_model_gives_the_same_answers(family, multi, tmp_path):
    model, texts = trained(family, multi), examples(50, 2)[0] + ODD
    model.save(tmp_path / "m.moodring")
    for copy in (moodring.load(tmp_path / "m.moodring"), pickle.loads(pickle.dumps(model))):
        assert answers(copy, texts) == answers(model, texts)
        assert (copy.about, copy.tasks) == (model.about, model.tasks)


def test_same_seed_gives_the_same_file(family, tmp_path):
    trained(family, False).save(tmp_path / "a")
    train(family).save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_answer_does_not_depend_on_batch_position_or_threads(family):
    model, texts = trained(family, False), examples(100, 3)[0] + ODD[:4]
    alone = [answers(model, [text])[0] for text in texts]
    assert answers(model, texts[::-1]) == alone[::-1]
    assert answers(model, texts * 50, threads=2) == alone * 50
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: answers(model, texts), range(4))) == [alone] * 4


def test_odd_texts_get_probabilities_and_blank_ones_a_status(family):
    model = trained(family, False)
    rows = answers(model, [*ODD, "", None])
    assert [row["status"] for row in rows] == ["ok"] * len(ODD) + ["empty", "missing"]
    for row in rows[: len(ODD)]:
        assert sum(row[f"label_{label}"] for label in CUES) == pytest.approx(1, abs=1e-4)
    assert model.predict([]).num_rows == 0
    assert model.predict(["", " "])["status"].to_pylist() == ["empty", "empty"]


def test_long_text_is_read_to_its_end(family):
    start = "hello " * 400
    first, second = answers(
        trained(family, False), [start + "invoice refund " * 200, start + "paket courier " * 200]
    )
    assert first["label_billing"] > second["label_billing"]


def test_explains_its_answer(family):
    text = "hello my invoice refund today"
    why = trained(family, False).explain(text)
    top = max(why.spans, key=lambda span: span.weight)
    assert why.label == "billing"
    assert text[top.start : top.end] in CUES["billing"]


def test_about_has_the_curve_and_scores_but_no_text(family):
    about = trained(family, False).about
    assert about["validation"]["f1"] > 0.9
    assert about["curve"]
    assert all(0 <= point[name] <= 1 for point in about["curve"] for name in ("done", "accuracy", "f1"))
    assert not any(cue in json.dumps(about, ensure_ascii=False) for cues in CUES.values() for cue in cues)


def test_interruption_keeps_a_working_checkpoint(family):
    def interrupt(update):
        if update.scores:
            raise KeyboardInterrupt

    with pytest.raises(moodring.TrainingInterrupted) as stop:
        moodring.train(*examples(300, 0), family=family, progress=interrupt, **SETTINGS.get(family, {}))
    model = stop.value.model
    assert model.about["interrupted"]
    assert model.predict_one("invoice refund")["label"].label in CUES


def test_trains_with_too_few_texts_to_hold_any_out(family):
    texts, labels = ["lovely lovely day", "awful awful night"], ["up", "down"]
    model = moodring.train(texts, labels, family=family, **SETTINGS.get(family, {}))
    assert model.about["validation"] is None
    assert model.predict(texts)["label"].to_pylist() == labels


def test_tensors_that_do_not_fit_are_refused(family):
    settings, tensors = trained(family, False).scorer.export()
    for name, tensor in tensors.items():
        if np.ndim(tensor) > 1:
            with pytest.raises((KeyError, TypeError, ValueError)):
                scorer_class(family).restore(settings, {**tensors, name: tensor[:1].copy()}, len(CUES))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_survives_fork(family):
    model, texts = trained(family, False), examples(200, 4)[0]
    expected = answers(model, texts)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(answers(model, texts) != expected), daemon=True
    )
    child.start()
    child.join(60)
    status = child.exitcode
    child.kill()  # if it hangs, it must not slow the other tests
    assert status == 0


def test_inference_imports_no_training(family, tmp_path):
    trained(family, False).save(tmp_path / "m")
    code = "import moodring, sys; moodring.load(sys.argv[1]).predict(['hi']); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code, tmp_path / "m"], capture_output=True, text=True, check=True
    )
    ours = [name for name in run.stdout.split() if name.startswith("moodring.")]
    assert f"moodring.families.{family}.scorer" in ours
    assert not [name for name in ours if name.startswith("moodring.training") or name.endswith(".trainer")]
