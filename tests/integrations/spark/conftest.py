"""Spark sessions on loopback, with no web UI."""

import os
import shutil
import sys

import pytest
from pyspark.sql import SparkSession

import moodring


@pytest.fixture(scope="session")
def class_path(tmp_path_factory):
    """The sessions share one JVM, so this folder is on its path from the start."""
    return tmp_path_factory.mktemp("classes")


@pytest.fixture(scope="session")
def builder(class_path, tmp_path_factory):
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java, which is not installed")
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.extraClassPath": str(class_path),
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",  # short runs never repay full compilation
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "50",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        yield lambda master: SparkSession.Builder().master(master).config(map=settings)


@pytest.fixture(scope="module")
def spark(builder):
    with builder("local[1]").getOrCreate() as session:
        yield session


@pytest.fixture(scope="session")
def texts():
    odd = [None, "", "  ", "!!!", "naïve café 😭 #blessed @you", "坏了", "a\0b\nc", "so good " * 500]
    return odd + [
        f"{word} day number {n}, {word} again" for n in range(40) for word in ("great", "awful", "a")
    ]


@pytest.fixture(scope="session")
def own_model():
    """Its labels hold characters that mean something in a Spark column's name."""
    cues = {"a.b": "great", "`c` d": "awful"}
    rows = [(f"{cue} thing {n}", label) for n in range(30) for label, cue in cues.items()]
    return moodring.train(*zip(*rows, strict=True), family="svm", task="my.task")
