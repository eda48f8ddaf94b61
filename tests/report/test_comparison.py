"""The page of `moodring compare`."""

import base64
import re
from dataclasses import replace

import pytest

import moodring
from moodring.report.comparison import pick, render
from moodring.training.comparison import Result

LONG = [f"Customer support > Billing and payments > {end}" for end in ("refund", "invoice")]


@pytest.fixture
def result_of(model_of):
    def result_of(kind, texts, labels):
        scores = moodring.evaluate(model_of(moodring.Task("label", LONG, kind)), texts, labels)
        return Result("svm", 10, 1.0, 1000.0, 10**6, [{"done": 1, "f1": scores.f1}], scores)

    return result_of


def test_right_answers_with_several_labels_are_not_drawn_as_errors(result_of):
    page = render("data", [result_of("multi", [" ".join(LONG)] * 4, [LONG] * 4)])
    assert page.count('class="shaded positive"') == 2 and "shaded negative" not in page


def test_matrix_has_whole_labels_and_plots_follow_the_theme(result_of):
    page = render("data", [result_of("single", [LONG[0], LONG[0], LONG[1]], [LONG[0], LONG[1], LONG[1]])])
    assert "payments &gt; refund" in page and "payments &gt; invoice" in page
    assert re.findall(r'shaded (\w+)"', page) == ["positive", "negative", "positive"]
    plots = [base64.b64decode(found).decode() for found in re.findall('base64,(.*?)"', page)]
    assert len(plots) == 5
    assert all("prefers-color-scheme: dark" in plot and 'fill="white"' not in plot for plot in plots)


@pytest.mark.parametrize(
    ("f1", "speed", "family"), [(0.78, 50_000, "fast"), (0.7, 50_000, "svm"), (0.78, 1200, "svm")]
)
def test_pick_is_the_best_unless_a_much_faster_is_within_chance(result_of, f1, speed, family):
    base = result_of("single", LONG, LONG)
    best = replace(base, evaluation=replace(base.evaluation, f1=0.8, intervals={"f1": (0.75, 0.85)}))
    other = replace(
        base, family="fast", messages_per_second=speed, evaluation=replace(base.evaluation, f1=f1)
    )
    assert pick([best, other]).startswith(f"Pick {family}:")
