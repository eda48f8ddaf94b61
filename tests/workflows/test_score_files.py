"""The command's job as one function, on files and on a pipe that stays open."""

import io
import json
import os
import sys
import threading
import time
from queue import Queue
from types import SimpleNamespace

import pyarrow as pa
import pytest

import moodring
from moodring.workflows.score_files import score_files

PATIENCE = 20  # seconds; only a hang reaches it


def test_file_is_scored_to_a_path_or_a_stream(tmp_path):
    (tmp_path / "in.csv").write_text("id,words\n007,I love this\n")
    stream = io.BytesIO()
    score_files(tmp_path / "in.csv", stream, tasks="sentiment", column="words")
    score_files([tmp_path / "in.csv"], tmp_path / "out.jsonl", tasks="sentiment")
    assert (tmp_path / "out.jsonl").read_bytes() == stream.getvalue()
    assert json.loads(stream.getvalue()).items() >= {"id": "007", "sentiment": "positive"}.items()
    with pytest.raises(moodring.MoodringError, match="never overwritten"):
        score_files(tmp_path / "in.csv", tmp_path / "in.csv")


def test_slow_model_gets_small_batches_and_progress_follows_its_answers(tmp_path, monkeypatch):
    clock = [0.0]

    def predict(texts, **_):
        clock[0] += len(texts) / 100
        return pa.table({"echo": texts})

    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    (tmp_path / "in.txt").write_text("a message\n" * 1000)
    told, model = [], SimpleNamespace(family="slow", predict=predict)
    score_files(tmp_path / "in.txt", io.BytesIO(), model=model, progress=lambda *step: told.append(step))
    assert len(told) >= 10
    assert [share for _, share in told] == pytest.approx([rows / 1000 for rows, _ in told])
    assert told[-1] == (1000, 1)


JETSTREAM = {"did": "a", "time_us": 1, "commit": {"operation": "create", "collection": "app.bsky.feed.post"}}
STREAMS = {
    "lines": ("", "{}\n".format),
    "csv": ("id,text\r\n", "1,{}\r\n".format),
    "log": ("", "[12:00] ann: {}\n".format),
    "chat": ("", "14/03/2024, 21:05 - Ann: {}\n".format),
    "json with new keys": (
        "",
        lambda text: json.dumps({"text": text, text: 1, "id": len(text) % 2 or "a"}) + "\n",
    ),
    "indented json": ("", lambda text: json.dumps({"text": text}, indent=1) + "\n"),
    "export": (
        "",
        lambda text: (
            json.dumps(JETSTREAM | {"commit": JETSTREAM["commit"] | {"record": {"text": text}}}) + "\n"
        ),
    ),
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kind", STREAMS)
def test_each_message_of_a_stream_is_answered_before_the_next_comes(monkeypatch, kind, threads):
    opening, spelled = STREAMS[kind]
    read_end, write_end = os.pipe()
    answers = Queue()
    output = SimpleNamespace(write=lambda data: answers.put(bytes(data)) or len(data), flush=lambda: None)
    with os.fdopen(read_end) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        job = threading.Thread(target=score_files, args=("-", output), kwargs={"threads": threads})
        job.start()
        with os.fdopen(write_end, "wb", buffering=0) as pipe:
            pipe.write(opening.encode())
            for text in ("I love this", "what an awful day", "status"):
                pipe.write(spelled(text).encode())
                assert (
                    json.loads(answers.get(timeout=PATIENCE)).items()
                    >= {"text": text, "status": "ok"}.items()
                )
        job.join()
    assert answers.empty()


def test_document_that_arrives_in_pieces_is_read_whole(monkeypatch):
    read_end, write_end = os.pipe()

    def feed():
        with os.fdopen(write_end, "wb", buffering=0) as pipe:
            for line in json.dumps({"a": [{"text": "one"}], "b": [{"text": "two"}]}, indent=1).splitlines(
                True
            ):
                pipe.write(line.encode())
                time.sleep(0.03)

    output = io.BytesIO()
    with os.fdopen(read_end) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        threading.Thread(target=feed).start()
        score_files("-", output)
    assert [json.loads(line)["text"] for line in output.getvalue().splitlines()] == ["one", "two"]
