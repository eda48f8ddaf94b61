"""Writing CSV, TSV, JSON Lines, Parquet and workbooks."""

import csv
import errno
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

import moodring
from moodring import MoodringError
from moodring.files import as_text, write

EXTENSIONS = ["csv", "tsv", "jsonl", "parquet", "xlsx"]
LONG_TEXTS = st.lists(st.sampled_from(["a" * 31, "é" * 16, *'",\n\x1b'])).map("".join)


@pytest.fixture
def written(tmp_path):
    def written(extension, columns, **options):
        table, path = pa.table(columns), tmp_path / f"out.{extension}"
        write(path, table.schema, table.to_batches(max_chunksize=3), **options)
        return path

    return written


def cells(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t"))


@settings(max_examples=50, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.none() | st.text() | st.text('",\t\n\r\\=\0a') | LONG_TEXTS))
def test_any_text_comes_back(written, texts):
    columns = {"n": pa.array(range(len(texts)), pa.int64()), 'the "text",\t': pa.array(texts, pa.string())}
    for extension in ("csv", "tsv"):
        expected = [list(columns), *([str(number), text or ""] for number, text in enumerate(texts))]
        assert cells(written(extension, columns, exact=True)) == expected
    lines = written("jsonl", columns).read_bytes().splitlines()
    assert list(map(json.loads, lines)) == pa.table(columns).to_pylist()


def test_only_cells_that_need_quotes_get_them(written):
    path = written(
        "csv", {"id": ["007", "8"], "text": ["a, b", "c"], "p": pa.array([-0.1, None], pa.float32())}
    )
    assert path.read_text() == 'id,text,p\n007,"a, b",-0.1\n8,c,\n'


@pytest.mark.parametrize("extension", ["csv", "tsv"])
def test_would_be_formulas_get_an_apostrophe(written, caplog, extension):
    risky = ["=1+1", "+cmd", "-2+3", "@ann, hi", "\t=1", "\r=1", "-", "-1\n=2"]
    safe = ["-5", "+4.5", "-4,5", "-1e-3", "-.5", "a=b", ""]
    found = cells(written(extension, {"=name": risky + safe, "n": [-1] * 15}))
    assert [row[0] for row in found] == ["'=name", *(f"'{cell}" for cell in risky), *safe]
    assert "9 cells" in caplog.text


def test_text_stays_text_in_a_workbook(written):
    texts = [
        "=1+1",
        "{=A1}",
        "007",
        "https://a.example",
        "<r><t>x</t></r>",
        "<r>",
        "<r>a & b</r>",
        " a\nb ",
        "😀 & <b>",
    ]
    sheet = openpyxl.load_workbook(written("xlsx", {"=text": texts})).active
    assert [(cell.value, cell.data_type) for (cell,) in sheet.rows] == [(t, "s") for t in ["=text", *texts]]


def test_control_codes_survive_a_workbook(written, texts):
    odd = ["a\x1b[31mb", "nul\0", "one\r\ntwo", "_x000D_ typed"]
    assert texts(written("xlsx", {"text": odd})) == odd


TYPED = {
    "id": [1765012345678901237, 7],
    "p": pa.array([0.1, float("nan")], pa.float32()),
    "whole": [4.0, float("inf")],
    "yes": [True, None],
    "day": [date(2024, 3, 5), None],
    "at": pa.array([datetime(2024, 3, 5, 12, tzinfo=UTC), None], pa.timestamp("s", "UTC")),
    "price": [Decimal("1.50"), None],
    "tags": [["a", 'b"'], None],
    "kind": pa.array(["x", None]).dictionary_encode(),
    "raw": [b"\xff\0", None],
    "none": [None, None],
}


def test_every_type_is_written_in_every_format(written):
    stamp, tags = "2024-03-05 12:00:00Z", '["a","b\\""]'
    assert cells(written("csv", TYPED))[1] == [
        "1765012345678901237", "0.1", "4", "true", "2024-03-05", stamp, "1.50", tags, "x", "/wA=", ""
    ]  # fmt: skip
    first, second = written("jsonl", TYPED).read_text().splitlines()
    assert first == (
        f'{{"id":1765012345678901237,"p":0.1,"whole":4.0,"yes":true,"day":"2024-03-05","at":"{stamp}",'
        f'"price":1.50,"tags":{tags},"kind":"x","raw":"/wA=","none":null}}'
    )
    assert json.loads(second) == dict.fromkeys(TYPED) | {"id": 7}
    assert parquet.read_table(written("parquet", TYPED)).to_pylist()[0] == pa.table(TYPED).to_pylist()[0]
    assert list(openpyxl.load_workbook(written("xlsx", TYPED)).active.values)[1] == (
        "1765012345678901237", 0.1, 4, True, datetime(2024, 3, 5), stamp, "1.50", tags, "x", "/wA=", None
    )  # fmt: skip


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (pa.repeat("a", 1_048_576), "at most 1,048,575 rows"),
        (["a", "😀" * 16_384], "'text' in row 2 is longer"),
    ],
)
def test_what_a_workbook_cannot_hold_is_refused(tmp_path, column, message):
    batch = pa.record_batch({"text": column})
    with pytest.raises(MoodringError, match=message):
        write(tmp_path / "out.xlsx", batch.schema, [batch])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(errno.ENOSPC, "No space left"), MoodringError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_failure_leaves_what_was_there(tmp_path, extension, failure, seen):
    batch, path = pa.record_batch({"text": ["a"]}), tmp_path / f"out.{extension}"

    def batches():
        yield batch
        raise failure

    path.write_text("before")
    with pytest.raises(seen):
        write(path, batch.schema, batches())
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "before")]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_date_past_9999_is_kept(written, extension):
    far = pa.array([2**38], pa.timestamp("s"))
    path = written(extension, {"text": ["a"], "at": far, "day": far.cast(pa.date32())})
    (found,) = moodring.read(path)
    assert all(as_text(found[name])[0].as_py().startswith("10680-") for name in ("at", "day"))
    with pytest.raises(MoodringError, match="past the year 9999"):
        written("csv", {"all": pa.ListArray.from_arrays([0, 1], far)})


def test_link_that_leads_back_to_itself_is_refused(tmp_path, written):
    (tmp_path / "out.csv").symlink_to("out.csv")
    with pytest.raises(MoodringError, match="leads back to itself"):
        written("csv", {"text": ["a"]})


def test_unknown_extension_lists_the_known(written):
    with pytest.raises(MoodringError, match=r"\.csv.*\.xlsx"):
        written("docx", {"text": ["a"]})
