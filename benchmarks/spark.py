"""Scoring on Spark beside a pass-through Arrow UDF, and what a billion messages a day would need."""

import argparse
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
from benchmarks.peers import best_seconds
from moodring import datasets
from moodring.engine.threads import thread_count
from moodring.integrations.spark import predict

SET = "sentiment140"
A_DAY, PEAK = 1_000_000_000, 5  # the busiest hour is taken to run at this many times the mean
_FILES_PER_CORE = 2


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
        table = pa.table({"id": ids, "text": tweets.take(ids % len(tweets))})
        pq.write_table(table, folder / f"{number}.parquet", row_group_size=100_000)


def passed_through(frame: DataFrame) -> DataFrame:
    @arrow_udf("string")
    def same(texts: pa.Array) -> pa.Array:
        return texts

    return frame.withColumn("same", same("text"))


def discard(frame: DataFrame) -> None:
    """Computes every column, and writes nothing."""
    frame.write.format("noop").mode("overwrite").save()


def print_rates(rates: dict[str, float]) -> None:
    print("\n| Job | Messages a second | Of the pass-through's rate |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / next(iter(rates.values())):.2f} |")


def print_needs(core_rate: float, stored: float) -> None:
    mean = A_DAY / 86_400
    print("\n| A billion messages a day | |\n|---|---|")
    print(f"| Rate of one core, Parquet to Parquet | {core_rate:,.0f} a second |")
    print(f"| As one daily job | {A_DAY / core_rate / 3600:.1f} core-hours |")
    for name, rate in (("the mean", mean), (f"{PEAK} times the mean", PEAK * mean)):
        print(f"| At {name}, {rate:,.0f} a second | {rate / core_rate:.2f} cores |")
    print(f"| Parquet written, with the texts | {stored * A_DAY / 1e9:,.0f} GB |")


def differing_rows(frame: DataFrame) -> tuple[int, int]:
    table = predict(frame.sample(0.02, seed=0)).toArrow()
    ours, library = table.drop_columns(frame.columns), moodring.load().predict(table["text"])
    return sum(a != b for a, b in zip(ours.to_pylist(), library.to_pylist(), strict=True)), len(table)


def measure(folder: Path, rows: int, rounds: int) -> None:
    cores, output = thread_count(None), folder / "scored"
    write_tweets(folder / "tweets", rows, cores * _FILES_PER_CORE)
    with local_session(cores, folder) as spark:
        frame = spark.read.parquet(str(folder / "tweets"))
        differing, compared = differing_rows(frame)  # this also starts the workers and loads their kernel
        print(f"{rows:,} tweets, Spark {spark.version}, local[{cores}], best of {rounds}.")
        print(f"Of {compared:,} sampled rows, {differing:,} differ from the library's answers.")
        runs = {
            "Pass-through Arrow UDF": partial(discard, passed_through(frame)),
            "`predict`": partial(discard, predict(frame)),
            "`predict`, sentiment only": partial(discard, predict(frame, tasks="sentiment")),
            "`predict`, written to Parquet": partial(predict(frame).write.parquet, str(output), "overwrite"),
        }
        rates = {name: rows / seconds for name, seconds in best_seconds(runs, rounds).items()}
    print_rates(rates)
    stored = sum(path.stat().st_size for path in output.glob("*.parquet"))
    print_needs(rates["`predict`, written to Parquet"] / cores, stored / rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), **vars(parser.parse_args()))
