"""Reading, scoring and the caller's own work, side by side."""

import threading

import pyarrow as pa
import pytest

from moodring import MoodringError
from moodring.files import ReadOptions, open_messages, scored

NUMBERS = [f"number {number}" for number in range(2000)]
CSV = "id,text\n" + "".join(f"1,{text}\n" for text in NUMBERS)


def echo(texts):
    return pa.table({"echo": texts})


@pytest.mark.parametrize(("overlap", "scorers"), [(False, 1), (True, 1), (True, 3)])
def test_batches_come_in_order_with_their_own_answers(save, small_blocks, overlap, scorers):
    pairs = list(scored(open_messages([save("a.csv", CSV)], ReadOptions()), echo, overlap, scorers))
    assert len(pairs) > 10
    assert [text for batch, _ in pairs for text in batch["text"].to_pylist()] == NUMBERS
    assert [text for _, answers in pairs for text in answers["echo"].to_pylist()] == NUMBERS


def test_a_late_fault_reaches_the_caller_and_leaves_no_thread(save, small_blocks):
    before = set(threading.enumerate())
    with pytest.raises(MoodringError, match="line 2002"):
        list(scored(open_messages([save("a.csv", CSV + "1,2,3\n")], ReadOptions()), echo))
    assert set(threading.enumerate()) <= before


def test_stopping_early_stops_the_reading(save, small_blocks):
    messages = open_messages([save("a.csv", CSV)], ReadOptions())
    pairs = scored(messages, echo)
    next(pairs)
    pairs.close()
    assert messages.progress < 0.5
