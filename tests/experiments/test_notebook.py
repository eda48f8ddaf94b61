"""Runs are done once, and again when anything that decides their result changes."""

from dataclasses import replace

import numpy as np
import pytest

from experiments import notebook
from experiments.models import pooled
from experiments.notebook import Notebook
from experiments.run import BUILT_IN, POOL, Answers, Data, Run, label_numbers, sample
from experiments.scoring import choices, summary
from moodring.datasets import Example

WORDS = {"wonderful": "positive", "terrible": "negative"}
EXAMPLES = [
    Example(f"this is a {word} day {n}", (label,)) for n in range(20) for word, label in WORDS.items()
]
PARTS = {"train": EXAMPLES, "validation": EXAMPLES[:10], "test": [*EXAMPLES[:3], Example(" ", ("negative",))]}


def measure(parts, answers):
    return {"test": summary(label_numbers(parts["test"], answers.labels), choices(answers, "test"), 2)}


DATA = Data("days", lambda: PARTS, measure)
SVM, SHIPPED = Run("svm", "", DATA, "svm"), Run("shipped", "", DATA, BUILT_IN)
BOTH = Run("both", "", DATA, POOL, members=(SVM, SHIPPED))


@pytest.fixture
def book(tmp_path):
    return Notebook(tmp_path / "results", tmp_path / "work")


def test_run_is_finished_only_for_the_plan_that_it_was_done_to(book):
    assert not book.finished(SVM)
    book.do(SVM)
    assert book.finished(SVM)
    assert not book.finished(replace(SVM, sample=20))
    assert not book.finished(replace(SVM, settings={"cost": 2}))


def test_text_without_an_answer_counts_as_wrong(book):
    book.do(SVM)
    assert book.result("svm")["test"]["accuracy"] == 0.75


def test_new_built_in_weights_undo_only_the_runs_that_use_them(book, monkeypatch):
    book.do(BOTH)
    assert all(map(book.finished, (SVM, SHIPPED, BOTH)))
    monkeypatch.setattr(notebook, "built_in_digest", lambda: "another")
    assert [book.finished(run) for run in (SVM, SHIPPED, BOTH)] == [True, False, False]
    monkeypatch.setattr(notebook.models, "trained", None)  # the svm's kept answers serve
    book.do(BOTH)
    assert book.finished(BOTH)


def test_run_takes_the_best_trial_of_its_search(book):
    book.do(Run("grid", "", DATA, "svm", settings={"search": {"min_df": [40, 1]}, "characters": 0}))
    book.do(replace(SVM, tuned_by="grid", settings={"characters": 0}))
    assert book.result("svm")["settings"]["min_df"] == 1


def test_pool_ignores_a_member_that_is_noise_and_matches_labels_by_name():
    random, parts = np.random.default_rng(0), {"validation": EXAMPLES * 25}
    gold = label_numbers(parts["validation"], ["positive", "negative"])
    informed = np.eye(2)[gold] * 2 + random.normal(size=(1000, 2))
    members = [
        Answers(["negative", "positive"], {"validation": random.normal(size=(1000, 2))}, np.zeros(2)),
        Answers(["positive", "negative"], {"validation": informed}, np.zeros(2)),
    ]
    answers, about = pooled(members, parts, equal=False)
    assert about["weights"] == pytest.approx([0, 2], abs=0.4)
    assert np.mean(choices(answers, "validation") == label_numbers(parts["validation"], answers.labels)) > 0.9


def test_smaller_sample_is_part_of_a_larger_one():
    assert sample(EXAMPLES, 5) == sample(EXAMPLES, 30)[:5] != EXAMPLES[:5]
