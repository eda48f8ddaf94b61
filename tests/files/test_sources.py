"""Compression, archives, folders, pipes and several files at once."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
from types import SimpleNamespace

import pyarrow as pa
import pytest
from pyarrow import parquet

import moodring
from moodring import MoodringError
from moodring.files import ReadOptions, open_messages
from moodring.files.compression import zstd

TABLE = b"id,text\n" + b"".join(b"%d,message %d\n" % (number, number) for number in range(300))
TEXTS = [f"message {number}" for number in range(300)]


def long_window(data):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(data) + packer.flush()


def tar(data):
    buffer, member = io.BytesIO(), tarfile.TarInfo("./inner/a.csv")
    member.size = len(data)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def as_parquet(table):
    buffer = io.BytesIO()
    parquet.write_table(table, buffer, row_group_size=100)
    return buffer.getvalue()


PACKERS = [gzip.compress, long_window, bz2.compress, lzma.compress, tar]


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(data)))


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_recognised_by_content(save, texts, pipe, pack):
    pipe(pack(TABLE))
    assert texts(save("packed", pack(TABLE))) == texts("-") == TEXTS


@pytest.mark.parametrize("pack", PACKERS)
def test_download_that_was_cut_short_is_an_error(save, texts, pack):
    with pytest.raises(MoodringError, match="damaged or cut short"):
        texts(save("packed", pack(TABLE)[:-30]))


def test_formats_that_need_to_seek_come_through_a_pipe(texts, pipe, zipped):
    for data in (zipped({"a.csv": TABLE}), as_parquet(pa.table({"text": TEXTS}))):
        pipe(data)
        assert texts("-") == TEXTS


def test_pipe_longer_than_its_lookahead(texts, pipe, small_blocks, monkeypatch):
    monkeypatch.setattr("moodring.files.limits.PIPE_LOOKAHEAD_BYTES", 2048)
    monkeypatch.setattr("moodring.files.pipe._KEPT_BYTES", 20_000)
    pipe(b'{"text": "hello"}\n' * 5000)
    assert texts("-") == ["hello"] * 5000
    pipe(b'{"text": "hello"}\n' * 5000 + b'{"text": "hello", "late": 1}\n')
    with pytest.raises(MoodringError, match=r"line 5001.*save the input to a file"):
        texts("-")


def test_empty_pipe_has_no_rows_but_an_empty_file_is_an_error(save, texts, pipe):
    pipe(b"")
    assert texts("-") == []
    with pytest.raises(MoodringError, match="is empty"):
        texts(save("a.csv", "\n"))


def test_missing_file(tmp_path):
    with pytest.raises(MoodringError, match=r"nothing\.csv: No such file"):
        moodring.read(tmp_path / "nothing.csv")


def test_pattern_is_expanded_unless_a_file_has_that_name(save, texts, tmp_path):
    for name in ("10.csv", "2.csv", "[2].csv"):
        save(name, f"text\nfile {name}\n")
    assert texts(tmp_path / "[0-9]*.csv") == ["file 2.csv", "file 10.csv"]
    assert texts(tmp_path / "[2].csv") == ["file [2].csv"]
    with pytest.raises(MoodringError, match="No such file"):
        texts(tmp_path / "*.tsv")


def test_folder_and_zip_give_their_data_files_in_order(save, zipped, texts, tmp_path):
    files = {
        "10.csv": "text\nten\n",
        "2.csv.gz": gzip.compress(b"text\ntwo\n"),
        "more/inner.zip": zipped({"a.jsonl": ({"text": "inner"},)}),
        "empty.csv": "",
        "README.txt": "About these files",
        "photo.jpg": b"\xff\xd8",
        "__MACOSX/._10.csv": b"\0\5\x16\7",
    }
    for name, content in files.items():
        save(f"folder/{name}", content)
    assert texts(tmp_path / "folder") == texts(save("a.zip", zipped(files))) == ["two", "ten", "inner"]


def test_several_files_keep_every_column(save, rows):
    first = save("a.csv", "id,text\n007,one\n")
    second = save("b.jsonl", ({"Comment": "two", "ID": 8, "likes": 3},))
    assert rows(first, second) == [
        {"id": "007", "text": "one", "likes": None},
        {"id": "8", "text": "two", "likes": 3},
    ]


def test_skipped_records_of_a_later_file_are_counted_once(save, texts, caplog):
    assert texts(save("a.csv", "text\na\n"), save("b.csv", "id,text\n1,b\n2,c,d\n"), skip_bad=True) == [
        "a",
        "b",
    ]
    assert "Skipped 1 malformed record" in caplog.text


def test_parquet_keeps_its_types(save, rows, texts):
    table = pa.table({"n": [1, None], "text": pa.array(["a", None]).dictionary_encode(), "tags": [[1], []]})
    for kind in (pa.string(), pa.large_string(), pa.string_view()):
        table = table.append_column(str(kind), pa.array([None, "7"], kind))
    path = save("data", as_parquet(table))
    assert rows(path) == table.to_pylist()
    assert texts(path) == ["a", None]
    with pytest.raises(MoodringError, match="damaged"):
        rows(save("cut", as_parquet(table)[:-20]))


def test_another_column_is_found_in_any_case(save):
    messages = open_messages([save("a.csv", "Label,text\n1,a\n")], ReadOptions())
    assert messages.column("label", "--label") == "Label"
    with pytest.raises(MoodringError, match="no column 'kind': give --label one of 'Label', 'text'"):
        messages.column("kind", "--label")


def test_later_files_of_any_size_give_each_row_once(save, texts, small_blocks):
    sizes = (1, 0, 2, 500, 1)
    paths = [save(f"{n}.csv", "text\n" + f"file {n}\n" * size) for n, size in enumerate(sizes)]
    assert texts(*paths) == [f"file {n}" for n, size in enumerate(sizes) for _ in range(size)]
