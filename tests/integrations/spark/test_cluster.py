"""Scoring on executors that are processes of their own."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pyarrow as pa
import pyspark
import pytest
from pyspark.sql.functions import arrow_udf

import moodring
from moodring.integrations.spark import predict

SPARK = Path(pyspark.__file__).parent
EXECUTORS, CORES = 2, 2


def install_manager(class_path):
    if not shutil.which("javac"):
        pytest.skip("the test's cluster manager needs javac, which is not installed")
    source = Path(__file__).with_name("BareCluster.java")
    subprocess.run(["javac", "-proc:none", "-cp", SPARK / "jars/*", "-d", class_path, source], check=True)
    services = class_path / "META-INF/services"
    services.mkdir(parents=True)
    (services / "org.apache.spark.scheduler.ExternalClusterManager").write_text(source.stem)


def start_executor(session, number, folder):
    options = {
        "driver-url": f"spark://CoarseGrainedScheduler@127.0.0.1:{session.conf.get('spark.driver.port')}",
        "executor-id": number,
        "hostname": "127.0.0.1",
        "cores": CORES,
        "app-id": session.sparkContext.applicationId,
    }
    command = [SPARK / "bin/spark-class", "org.apache.spark.executor.CoarseGrainedExecutorBackend"]
    command += [word for name, value in options.items() for word in (f"--{name}", str(value))]
    quick = {"SPARK_HOME": str(SPARK), "SPARK_EXECUTOR_OPTS": "-XX:TieredStopAtLevel=1"}
    return subprocess.Popen(command, cwd=folder, env=os.environ | quick)


@pytest.fixture(scope="module")
def cluster(builder, class_path, tmp_path_factory):
    install_manager(class_path)
    # spark-submit does not know this master, so a local session starts the JVM.
    builder("local[1]").getOrCreate().stop()
    session = builder("bare").config("spark.task.cpus", CORES).getOrCreate()
    executors = [start_executor(session, n, tmp_path_factory.mktemp("executor")) for n in range(EXECUTORS)]
    try:
        deadline = time.monotonic() + 120
        while session.sparkContext.defaultParallelism < EXECUTORS * CORES:
            assert time.monotonic() < deadline, "the executors did not register"
            time.sleep(0.1)
        yield session
    finally:
        session.stop()
        for executor in executors:
            executor.kill()
            executor.wait()


@pytest.fixture(scope="module")
def frame(cluster, texts):
    return cluster.createDataFrame(pa.table({"text": texts})).repartition(6)


def same_answers(scored, model):
    table = scored.toArrow()
    return table.drop_columns("text").to_pylist() == model.predict(table["text"]).to_pylist()


def test_each_worker_builds_each_model_once(frame, own_model, tmp_path):
    path = tmp_path / "own.moodring"
    own_model.save(path)
    own = predict(frame, model=path)
    path.unlink()  # so the executors cannot have read it
    assert same_answers(own, own_model)
    assert same_answers(own.where("status = 'ok'"), own_model)
    assert same_answers(predict(frame), moodring.load())

    @arrow_udf("struct<built: long, reused: long, threads: long>")
    def state(texts: pa.Array) -> pa.Array:
        from moodring.integrations.spark.parcel import opened
        from moodring.integrations.spark.scoring import _task_cores

        reused, built, *_ = opened.cache_info()
        found = {"built": built, "reused": reused, "threads": _task_cores()}
        return pa.array([found] * len(texts))

    workers = {row[0] for row in frame.select(state("text")).collect()}
    assert max(each.built for each in workers) == 2
    assert max(each.reused for each in workers) > 2
    assert {each.threads for each in workers} == {CORES}
