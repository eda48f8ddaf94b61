"""Input past a limit is refused within a cap on memory, and input near one is read."""

import gzip
import io
import json
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from moodring.files import limits
from moodring.files.compression import zstd

READ_UNDER_CAP = """
import resource, sys
import moodring
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sys.argv[1:]:
    try:
        print(sum(map(len, moodring.read(path))))
    except moodring.MoodringError as error:
        print(error)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def far_apart_cells():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "text", "stray"
    book.save(buffer)
    return buffer.getvalue()


def repeated_in_parquet(text, rows):
    buffer = io.BytesIO()
    column = pa.DictionaryArray.from_arrays(pa.repeat(0, rows), [text])
    parquet.write_table(pa.table({"text": column}), buffer, store_schema=False, compression="zstd")
    return buffer.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc")
def test_input_past_a_limit_is_refused_under_a_memory_cap(save, zipped):
    long, deep = "a" * (limits.RECORD_BYTES + 2 * limits.MIB), "[" * 200_000 + "]" * 200_000
    short_lines = b"a\n" * (4 * limits.MIB)
    cases = {
        "line.txt": (long, "limit of 16 MiB"),
        "cell.csv": (f'id,text\n1,"{long}"\n', "line 2: it is longer than the limit"),
        "unclosed.csv": ('id,text\n1,"open\n' + "2,more words\n" * 1_500_000, "quote never closes"),
        "line.jsonl": (f'{{"text": "a"}}\n{{"text": "{long}"}}\n', "line 2: it is longer than the limit"),
        "element.json": (f'[{{"text": "{long}"}}]', "record 1: it is longer than the limit"),
        "chat.txt": ("14.03.24, 21:05 - Ann: hi\n" + ("a" * 999 + "\n") * 18_000, "limit of 16 MiB"),
        "cell.parquet": (repeated_in_parquet(long, 300), "limit of 16 MiB"),
        "repeated.parquet": (repeated_in_parquet("a" * limits.MIB, 1000), "1000"),
        "deep.jsonl": (f'{{"text": "a", "x": {deep}}}\n', "100 levels"),
        "deep.json": (deep, "100 levels"),
        "deep-reddit": (f'{{"body": "a", "link_id": "b"}}\n{{"x": {deep}}}\n', "line 2: it is nested deeper"),
        "keys.jsonl": (tuple({"text": "a", f"k{n}": 1} for n in range(3000)), "limit of 2000 keys"),
        "bomb.gz": (gzip.compress(short_lines) * 500, "500 times its size"),
        "bomb.zst": (zstd.compress(short_lines) * 500, "500 times its size"),
        "bomb.zip": (zipped({"a.txt": short_lines * 9}), "500 times its size"),
        "nested.zip": (zipped({"b.zip": zipped({"c.zip": zipped({"a.txt": "a"})})}), "inside one another"),
        "sparse.xlsx": (far_apart_cells(), "stray cells"),
    }
    paths = [save(name, content) for name, (content, _) in cases.items()]
    run = subprocess.run(
        [sys.executable, "-c", READ_UNDER_CAP, *paths], capture_output=True, text=True, check=True
    )
    *answers, peak_kib = run.stdout.splitlines()
    assert {
        name: answer
        for (name, case), answer in zip(cases.items(), answers, strict=True)
        if case[1] not in answer
    } == {}
    assert int(peak_kib) < 600 * 1024


def test_message_of_megabytes_is_read_whole(save, texts):
    text = 'so "long", and\nlonger ' * 150_000
    quoted = text.replace('"', '""')
    assert texts(save("a.csv", f'id,text\n1,"{quoted}"\n2,next\n')) == [text, "next"]
    assert texts(save("a.json", [{"text": text}])) == texts(save("a.jsonl", ({"text": text},))) == [text]


def test_nesting_up_to_the_limit_and_brackets_in_text_are_read(save, texts):
    inner = limits.NESTING - 1
    record = {"text": "[{" * 500, "x": json.loads("[" * inner + "]" * inner)}
    assert texts(save("a.jsonl", (record,))) == [record["text"]]
