"""The examples of docs/spark.md run as they are written."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import moodring
from tests.docs.following import Reader
from tests.docs.pages import blocks
from tests.docs.stand_ins import LABELS, TEXTS


@pytest.fixture
def folder(spark, tmp_path):
    """The JVM has a working folder of its own."""
    hadoop = spark._jvm.org.apache.hadoop.fs
    disk = hadoop.FileSystem.get(spark._jsc.hadoopConfiguration())
    before = disk.getWorkingDirectory()
    disk.setWorkingDirectory(hadoop.Path(str(tmp_path)))
    yield tmp_path
    for query in spark.streams.active:
        query.stop()
    disk.setWorkingDirectory(before)


def test_every_example_runs(spark, folder):
    pq.write_to_dataset(pa.table({"text": TEXTS}), folder / "posts")
    (folder / "inbox").mkdir()
    (folder / "inbox/new.json").write_text(json.dumps({"text": "thanks, you useless clown"}))
    with Reader(folder) as reader:
        reader.names["spark"] = spark
        for block in blocks("spark.md"):
            reader.follow(block)
    query, vectors, model = (reader.names[name] for name in ("query", "vectors", "model"))
    assert pq.read_table(folder / "scored").drop_columns("text").equals(moodring.load().predict(TEXTS))
    query.processAllAvailable()
    assert sum(progress.sink.numOutputRows for progress in query.recentProgress) == 1
    assert vectors.first().tfidf.numNonzeros()
    assert model.predict(TEXTS)["label"].to_pylist() == LABELS
