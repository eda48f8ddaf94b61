"""`moodring.distill`: its teachers, its cache, and what it reports."""

import json
import random
import shutil

import numpy as np
import pytest
from transformers import pipeline

import moodring
from moodring import MoodringError
from moodring.datasets.matching import match_key
from moodring.families.transformer.teacher import TransformerTeacher
from moodring.training.distillation import asking, teachers
from moodring.training.distillation.asking import ask
from moodring.training.distillation.cache import Cache
from moodring.training.distillation.student import Student, probabilities
from moodring.training.distillation.teachers import open_teacher
from tests import tiny

WORDS = ["love", "great", "happy", "hate", "awful", "idiot", "the", "today", "train", "table", "is", "you"]
LABELS = ("Zeta", "alpha 📦", "LABEL_2")
QUICK = {"pretrained": False, "epochs": 1}


def messages(count, seed=0):
    draw = random.Random(seed)
    return [" ".join(draw.choices(WORDS, k=draw.randint(3, 6))) for _ in range(count)]


def edit(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")


@pytest.fixture
def folder(tmp_path):
    return tiny.save_classifier(tmp_path / "private" / "teacher", WORDS, LABELS)


@pytest.fixture
def asked(monkeypatch):
    """The texts that any transformer is asked about, other than to time it."""
    seen, logits = [], TransformerTeacher.logits

    def noting(self, texts, threads=None):
        seen.extend(texts if threads is None else [])
        return logits(self, texts)

    monkeypatch.setattr(TransformerTeacher, "logits", noting)
    return seen


def answers(source, texts, cache=None, report=lambda _: None):
    teacher = open_teacher(source, None)
    return ask(teacher, Cache(cache, teacher.identity), texts, report)


@pytest.mark.parametrize(
    ("kind", "labels", "problem"),
    [
        ("bert", LABELS, None),
        ("roberta", LABELS, "multi_label_classification"),
        ("distilbert", ["spam"], None),
        ("bart", LABELS, None),
    ],
)
def test_teacher_gives_the_probabilities_of_the_librarys_pipeline(tmp_path, kind, labels, problem):
    folder, texts = tiny.save_classifier(tmp_path, WORDS, labels, kind, problem_type=problem), messages(20)
    teacher = open_teacher(folder, None)
    theirs = pipeline("text-classification", str(folder), top_k=None)(texts)
    expected = [[{each["label"]: each["score"] for each in row}[label] for label in labels] for row in theirs]
    assert teacher.task.labels == tuple(labels)
    assert probabilities(teacher.task, teacher.logits(texts)) == pytest.approx(np.array(expected), abs=0.06)
    assert np.isfinite(teacher.logits(["love </s> you", "love you", "you " * 500, "\u200b"])).all()


@pytest.mark.parametrize("problem", [None, "multi_label_classification"])
def test_student_has_a_transformers_labels_and_answers(tmp_path, problem):
    folder = tiny.save_classifier(tmp_path / "private" / "teacher", WORDS, LABELS, problem_type=problem)
    moodring.distill(messages(1500), folder, pretrained=False).save(tmp_path / "m")
    model, new, teacher = moodring.load(tmp_path / "m"), messages(200, 1), open_teacher(folder, None)
    assert (model.family, list(model.tasks), model.task().labels) == ("fast", ["label"], LABELS)
    assert model.task().multi_label == bool(problem)
    table, theirs = model.predict(new, scores=True), probabilities(teacher.task, teacher.logits(new))
    ours = np.column_stack([table[f"label_{label}"] for label in LABELS])
    assert ((ours - theirs) ** 2).sum() < 0.5 * ((theirs - theirs.mean(axis=0)) ** 2).sum()
    assert model.about["teacher"] == "teacher"
    assert b"private" not in (tmp_path / "m").read_bytes()


@pytest.mark.parametrize("task", ["sentiment", "abuse"])
def test_student_of_a_moodring_model_keeps_its_rule_and_reports_its_agreement(task):
    teacher, new = moodring.load(), messages(300, 1)
    model = moodring.distill(messages(600), teacher, task)
    ours, theirs = model.task(task), teacher.task(task)
    assert (ours.labels, ours.kind, ours.decisions) == (theirs.labels, theirs.kind, theirs.decisions)
    chosen = (each.predict(new, task, check_language=False)[task].to_numpy() for each in (model, teacher))
    share, reported = np.mean(np.equal(*chosen)), model.about["agreement"]
    assert share > 0.85
    assert reported["share"] == pytest.approx(share, abs=0.1)
    assert reported["interval"][0] <= reported["share"] <= reported["interval"][1]
    assert model.scorer.weights.worst_window.all() == (task == "abuse")
    speed = model.about["speed"]
    assert speed["speed_up"] == speed["student"] / speed["teacher"]


def test_teacher_with_one_task_needs_none_named(tmp_path):
    moodring.distill(messages(30), teachers.BUILT_IN, "sentiment", **QUICK).save(tmp_path / "one")
    assert [open_teacher(tmp_path / "one", task).task.name for task in (None, "mood")] == ["label", "mood"]


def test_no_held_out_text_is_a_copy_of_anything_trained_on(folder, monkeypatch):
    seen, fit = {}, Student.fit

    def noting(self, job, teacher, whole, fragments):
        seen.update(held=job.validation.texts, trained=whole.texts + fragments.texts)
        return fit(self, job, teacher, whole, fragments)

    monkeypatch.setattr(Student, "fit", noting)
    texts = [copy for text in messages(300) for copy in (text, text, f"@someone {text.upper()}!")]
    model = moodring.distill([*texts, None, " "], folder, **QUICK)
    assert model.about["fragments"] > 100
    assert model.about["texts"] + model.about["agreement"]["texts"] == len(set(texts))
    assert not set(map(match_key, seen["held"])) & set(map(match_key, seen["trained"]))


def test_interrupted_run_goes_on_where_it_stopped(folder, asked, monkeypatch, tmp_path):
    def interrupt(update):
        if update.asking and update.done > 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(asking, "_CHARACTERS_AT_ONCE", 500)
    with pytest.raises(KeyboardInterrupt):
        moodring.distill(messages(100), folder, progress=interrupt, **QUICK)
    first = len(asked)
    resumed = moodring.distill(messages(100), folder, **QUICK)
    assert len(set(asked)) == len(asked) > first > 0
    whole = moodring.distill(messages(100), folder, cache=tmp_path / "other", **QUICK)
    assert resumed.predict(WORDS, scores=True).equals(whole.predict(WORDS, scores=True))


def test_cache_holds_no_text_and_serves_only_the_same_text(folder, asked, tmp_path):
    first = answers(folder, ["love the train", "awful table"])
    again = answers(shutil.copytree(folder, tmp_path / "moved"), ["Love the train", "awful table"])
    assert asked[2:] == ["Love the train"]
    assert (again[1] == first[1]).all()
    (path,) = (tmp_path / "home").rglob("*.sqlite")
    assert not any(word in path.read_bytes() for word in (b"train", b"awful"))


@pytest.mark.parametrize(
    "change",
    [
        lambda folder: tiny.save_classifier(folder, WORDS, LABELS, seed=1),
        lambda folder: tiny.save_classifier(folder, WORDS[::-1], LABELS),
        lambda folder: edit(folder, hidden_act="relu"),
    ],
    ids=["weights", "tokeniser", "config"],
)
def test_changed_teacher_is_asked_again(folder, asked, change):
    before = answers(folder, ["love the train"])
    change(folder)
    assert (answers(folder, ["love the train"]) != before).any()
    assert len(asked) == 2


def test_each_task_of_a_model_has_its_own_cache():
    assert len({open_teacher(moodring.load(), task).identity for task in ("emotion", "abuse")}) == 2


def test_damaged_cache_is_named(folder, tmp_path):
    answers(folder, ["love"], tmp_path / "cache")
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(b"something else" * 100)
    with pytest.raises(MoodringError, match=f"{path.name}.*delete it"):
        answers(folder, ["love"], tmp_path / "cache")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"architectures": ["BertForTokenClassification"]}, "no trained head"),
        ({"architectures": ["BertModel"]}, "no trained head"),
        ({"auto_map": {"AutoConfig": "own.Own"}}, "code of its own"),
        ({"quantization_config": {"quant_method": "gptq"}}, "is quantised"),
        ({"problem_type": "regression"}, "numbers, not labels"),
        ({"id2label": {"0": "a", "1": "a", "2": "b"}}, "two labels of one name"),
        ({"id2label": {"0": "a", "1": "b"}}, "cannot open"),
    ],
)
def test_unusable_teacher_is_refused(folder, change, message):
    edit(folder, **change)
    with pytest.raises(MoodringError, match=message):
        moodring.distill(messages(20), folder)


def test_teacher_cannot_name_a_kernel_to_run(folder):
    edit(folder, attn_implementation="eager")
    assert open_teacher(folder, None)._network.config._attn_implementation == "sdpa"


def test_encoder_that_claims_a_head_is_refused(tmp_path):
    edit(tiny.save_encoder(tmp_path, WORDS), architectures=["BertForSequenceClassification"])
    with pytest.raises(MoodringError, match="no trained head"):
        moodring.distill(messages(20), tmp_path)


@pytest.mark.parametrize(
    ("texts", "options", "error", "message"),
    [
        (messages(20), {}, MoodringError, "several tasks: choose from sentiment"),
        (messages(20), {"task": "mood"}, MoodringError, "no task 'mood'"),
        (messages(20), {"epoch": 1}, MoodringError, r"no setting 'epoch' \(did you mean epochs"),
        (["same"] * 20 + [None], {}, MoodringError, "at least 10 different texts, and there are 1"),
        (["same" + "!" * n for n in range(20)], {"task": "sentiment"}, MoodringError, "too much alike"),
        ("tweets.csv", {}, TypeError, "a list or a column"),
    ],
)
def test_mistake_is_named(texts, options, error, message):
    with pytest.raises(error, match=message):
        moodring.distill(texts, moodring.load(), **options)
