"""`predict` on Spark in local mode."""

import json

import pyarrow as pa
import pytest
from pyspark.sql.functions import col

import moodring
from moodring.errors import MoodringError
from moodring.integrations.spark import predict
from moodring.integrations.spark.packing import Packing
from moodring.integrations.spark.parcel import Parcel, opened


def plan(frame):
    return frame._jdf.queryExecution().executedPlan().toString()


@pytest.fixture(scope="module")
def frame(spark, texts):
    return spark.createDataFrame(pa.table({"id": range(len(texts)), "text": texts}))


@pytest.mark.parametrize("options", [{}, {"tasks": ["abuse", "emoji"], "scores": True}])
def test_answers_are_the_librarys(frame, texts, options):
    table, expected = predict(frame, "text", **options).toArrow(), moodring.load().predict(texts, **options)
    assert table.select(["id", "text"]).equals(frame.toArrow())
    assert table.drop_columns(["id", "text"]).equals(expected)


def test_another_language_is_declined_unless_the_check_is_off(spark):
    frame = spark.sql("select 'спасибо' text")
    rows = [predict(frame, tasks="abuse", check_language=on).first() for on in (True, False)]
    assert [(row.status, row.abuse is None) for row in rows] == [
        ("unsupported_language", True),
        ("ok", False),
    ]


def test_own_model_is_sent_and_its_names_stay_text(frame, texts, own_model):
    table = predict(frame, model=own_model, scores=True, prefix="`p`.").toArrow().drop_columns(["id", "text"])
    expected = own_model.predict(texts, scores=True)
    assert table.equals(expected.rename_columns(["`p`." + name for name in expected.column_names]))


def test_labels_that_overflow_one_word_come_back(spark):
    labels = [f"it's {number}" for number in range(64)]  # a power of two, so null needs one more bit
    table = pa.table({f"task{at}": [labels[at], None, labels[-1]] for at in range(10)})
    packing = Packing(table.column_names, dict.fromkeys(table.column_names, labels))
    packed = spark.createDataFrame(pa.table(packing.pack(table), ["low", "high"]))
    unpacked = packed.select(packing.unpack([packed.low, packed.high])).toDF(*table.column_names)
    assert unpacked.toArrow().equals(table)


def test_only_the_texts_go_to_python_and_only_once(spark, tmp_path):
    spark.range(3).selectExpr("id", "id % 2 day", "string(id) text").write.parquet(str(tmp_path / "posts"))
    scored = predict(spark.read.parquet(str(tmp_path / "posts")))
    [call] = [line for line in plan(scored).splitlines() if "ArrowEvalPython" in line]
    assert call.count("moodring(") == 1
    assert "id#" not in call
    assert "EqualTo(day,1)" in plan(scored.where("day = 1"))


def test_no_input_column_is_replaced(spark):
    frame = spark.sql("select 'mine' Status, 1 twice, 2 twice, 'so good' `a.b``c`")
    scored = predict(frame, "a.b`c", tasks="abuse")
    assert scored.columns == [
        *frame.columns,
        "moodring_status",
        "moodring_abuse",
        "moodring_abuse_confidence",
    ]
    assert scored.first()[:5] == ("mine", 1, 2, "so good", "ok")
    with pytest.raises(MoodringError, match=r"already has 'moodring_status'.*another prefix="):
        predict(scored, "a.b`c")


def test_column_may_be_nested_computed_or_null(spark):
    frame = spark.sql(
        "select struct('so good' body) post, binary('so good') raw, null nothing, 'so good' Text"
    )
    for column in ("post.body", col("raw").cast("string"), "text"):
        assert (
            predict(frame, column).first().sentiment
            == moodring.load().predict_one("so good")["sentiment"].label
        )
    assert predict(frame, "nothing").first().status == "missing"


def test_bytes_that_are_not_utf8_do_not_stop_the_job(spark):
    assert predict(spark.sql("select string(X'676F6F64FF') text")).first().status == "ok"


def test_empty_frame_keeps_its_columns(frame):
    scored = predict(frame.where("id < 0")).toArrow()
    assert (scored.num_rows, scored.column_names) == (0, predict(frame).columns)


def test_large_arrow_strings_work(spark, frame):
    usual = predict(frame).collect()
    spark.conf.set("spark.sql.execution.arrow.useLargeVarTypes", True)
    try:
        assert predict(frame).collect() == usual
    finally:
        spark.conf.unset("spark.sql.execution.arrow.useLargeVarTypes")


def test_stream_is_scored_as_it_arrives(spark, tmp_path):
    inbox, arrivals = tmp_path / "inbox", ["so proud of you", None]
    inbox.mkdir()
    scored = predict(spark.readStream.schema("text string").json(str(inbox)))
    query = scored.writeStream.format("memory").queryName("scored").start()
    try:
        for number, text in enumerate(arrivals):
            (tmp_path / "next").write_text(json.dumps({"text": text}))
            (tmp_path / "next").rename(inbox / f"{number}.json")
            query.processAllAvailable()
    finally:
        query.stop()
    assert spark.table("scored").drop("text").toArrow().equals(moodring.load().predict(arrivals))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"column": "body"}, "'body' is not one column of this frame, which has 'id', 'text'"),
        ({"column": "id"}, "holds bigint, not text"),
        ({"column": "*"}, "not text"),
        ({"tasks": ["mood"]}, "no task 'mood'"),
    ],
)
def test_mistakes_are_found_before_any_job_runs(frame, options, cause):
    with pytest.raises(MoodringError, match=cause):
        predict(frame, **options)


def test_frame_of_another_library_is_refused():
    with pytest.raises(TypeError, match="Spark DataFrame"):
        predict(pa.table({"text": ["hello"]}))


def test_built_in_model_is_not_sent_but_must_be_the_drivers():
    assert Parcel.built_in().content is None
    assert opened(Parcel.built_in()) is moodring.load()
    with pytest.raises(MoodringError, match="same version"):
        opened(Parcel("another release", None))
