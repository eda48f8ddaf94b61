"""Scoring on Spark beside a pass-through Arrow UDF, and what a billion messages a day would need."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import arrow_udf

import moodring
from benchmarks.tables import table
from benchmarks.timing import best_seconds
from moodring import datasets
from moodring.engine.threads import thread_count
from moodring.integrations.spark import predict

SET, ROWS, ROUNDS = "sentiment140", 5_000_000, 3
A_DAY, PEAK = 1_000_000_000, 5  # the busiest hour is taken to run at this many times the mean
_FILES_PER_CORE = 2
_WRITING = "`predict`, written to Parquet"
_HEAD = ("Job", "Messages a second", "Of the pass-through's rate")
_NEEDS = ("Core-hours for a billion", "Cores for a billion a day, at the peak", "GB written")


def spark() -> str:
    cores = thread_count(None)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        seconds = timed(folder, cores)
        written = sum(path.stat().st_size for path in folder.glob("scored/*.parquet")) * A_DAY / ROWS
    peer, rows = next(iter(seconds.values())), []
    for name, taken in seconds.items():
        core_seconds = cores * taken * A_DAY / ROWS
        needs = (f"{core_seconds / 3600:.2f}", f"{PEAK * core_seconds / 86_400:.2f}")
        stored = round(written / 1e9) if name == _WRITING else ""
        rows.append((name, round(ROWS / taken), f"{peer / taken:.2f}", *needs, stored))
    return table((*_HEAD, *_NEEDS), rows)


def timed(folder: Path, cores: int) -> dict[str, float]:
    """Each job's best time, the peer's first."""
    write_tweets(folder / "tweets", ROWS, cores * _FILES_PER_CORE)
    with local_session(cores, folder) as session:
        frame, output = session.read.parquet(str(folder / "tweets")), str(folder / "scored")
        check_answers(frame)  # this also starts the workers and loads their kernel
        runs = {
            "Pass-through Arrow UDF": partial(discard, passed_through(frame)),
            "`predict`": partial(discard, predict(frame)),
            "`predict`, sentiment only": partial(discard, predict(frame, tasks="sentiment")),
            _WRITING: partial(predict(frame).write.parquet, output, "overwrite"),
        }
        return best_seconds(runs, ROUNDS)


def local_session(cores: int, folder: Path) -> SparkSession:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    return SparkSession.builder.master(f"local[{cores}]").config(map=settings).getOrCreate()


def write_tweets(folder: Path, rows: int, files: int) -> None:
    """The set is repeated to reach `rows`. The model keeps nothing from one text to the next."""
    tweets = pa.array([example.text for example in datasets.describe(SET).read("train")])
    folder.mkdir()
    for number, ids in enumerate(np.array_split(np.arange(rows), files)):
        part = pa.table({"id": ids, "text": tweets.take(ids % len(tweets))})
        pq.write_table(part, folder / f"{number}.parquet", row_group_size=100_000)


def passed_through(frame: DataFrame) -> DataFrame:
    @arrow_udf("string")
    def same(texts: pa.Array) -> pa.Array:
        return texts

    return frame.withColumn("same", same("text"))


def discard(frame: DataFrame) -> None:
    """Computes every column, and writes nothing."""
    frame.write.format("noop").mode("overwrite").save()


def check_answers(frame: DataFrame) -> None:
    sample = predict(frame.sample(0.02, seed=0)).toArrow()
    assert sample.drop_columns(frame.columns).equals(moodring.load().predict(sample["text"]))
