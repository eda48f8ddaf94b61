import numpy as np
import pytest

import moodring
from moodring import Model, Task


class Echo:
    """Reads each text as its own logits."""

    family = "echo"

    def logits(self, texts, outputs):
        return np.array([text.split() or [0, 0, 0] for text in texts.strings()], np.float32)


def model_of(kind):
    return Model(Echo(), [Task("t", ("a", "b", "c"), kind)])


def test_an_unanswered_text_counts_as_wrong():
    result = moodring.evaluate(model_of("single"), ["5 0 1", "0 5 1", "5 1 0", None], ["a", " B", "b", "b"])
    assert (result.accuracy, result.unanswered, result.top_k) == (0.5, 1, {1: 0.5})
    assert result.recall == pytest.approx((1 + 1 / 3) / 2)
    assert result.confusion == [[1, 0, 0], [1, 1, 0], [0, 0, 0]]


def test_a_multi_label_task_picks_among_the_labels_that_occur():
    texts = ["-3 -1 5", "-1 -3 5"]
    assert moodring.evaluate(model_of("multi"), texts, ["b", "a"]).accuracy == 1
    assert moodring.evaluate(model_of("multi"), [*texts, "2 -3 5"], ["none", "none", "a"]).accuracy == 1


def test_a_graver_label_counts_as_the_first_where_only_that_occurs():
    assert moodring.evaluate(model_of("graded"), ["-1 4 -1", "-4 -4 -4"], ["a", "none"]).accuracy == 1


def test_lists_of_labels_are_scored_as_sets():
    result = moodring.evaluate(
        model_of("multi"), ["3 3 -3", "-3 -3 -3", "3 -3 -3"], [["a", "b"], [], ["a", "c"]]
    )
    assert (result.accuracy, result.jaccard) == pytest.approx((2 / 3, 2.5 / 3))


def test_the_labels_tell_the_task():
    assert moodring.evaluate(moodring.load(), ["yay", "ugh"], ["joy", "anger"]).task == "emotion"


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["a"], "2 texts but 1"),
        (["a", "z"], "no label 'z'"),
        (["a", None], "blank"),
        ([1, True], "no label '1', 'True'"),
        (["a", {"name": "b"}], "text or a number"),
        ([["a", "b"], "a"], "exactly one"),
    ],
)
def test_bad_labels_are_named(labels, cause):
    with pytest.raises(moodring.MoodringError, match=cause):
        moodring.evaluate(model_of("single"), ["1 0 0"] * 2, labels)


def test_evaluation_displays_itself_in_a_notebook():
    scores = moodring.evaluate(moodring.load(), ["I love it", "I hate it"], ["positive", "negative"])
    shown = scores._repr_html_()
    assert "macro-F1 <b>100.0%</b>" in shown and "<th>negative</th><td>100.0%</td>" in shown


def test_a_whole_number_is_one_label_however_it_is_written():
    texts = ["good day", "bad day"] * 10
    model = moodring.train(texts, ["5", "1.0", "5.0", "1.0", "5", "1"] * 3 + [5.0, 1], family="svm")
    assert model.task().labels == ("1.0", "5")
    assert moodring.evaluate(model, texts, ["5,00", 1] * 10).accuracy == 1
