"""JSON Lines and JSON documents as tables."""

import io
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from moodring import MoodringError
from moodring.files import ReadOptions, open_messages
from moodring.files.writers import json_lines

RECORDS = [{"id": number, "text": f'a "b" ], {{ \\ é {number}'} for number in range(100)]
SAVED = {
    "lines": tuple(RECORDS),
    "array": RECORDS,
    "minified array": json.dumps(RECORDS, separators=(",", ":")),
    "trailing comma": json.dumps(RECORDS)[:-1] + ",]",
    "pages": json.dumps(RECORDS[:40]) + "\n" + json.dumps(RECORDS[40:]),
    "one after another": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "under a key": {"users": [{"name": "Ann"}], "comments": RECORDS, "count": 100},
    "minified under a key": json.dumps({"comments": RECORDS}),
    "utf-16": "\r\n".join(map(json.dumps, RECORDS)).encode("utf-16"),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_layout_gives_the_same_rows(save, rows, small_blocks, way):
    assert rows(save("data", SAVED[way])) == RECORDS


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.fixed_dictionaries({"text": st.text(), "other": VALUES}), min_size=1, max_size=12))
def test_any_value_comes_out_as_it_went_in(save, small_blocks, records):
    messages = open_messages([save("any.jsonl", tuple(records))], ReadOptions())
    written = io.BytesIO()
    json_lines.write(written, messages.schema, messages)
    assert [json.loads(line) for line in written.getvalue().splitlines()] == records


def test_keys_and_types_that_first_appear_late_are_kept(save, rows, small_blocks):
    early = {"text": "2024-01-01", "n": 1, "tags": []}
    found = rows(save("a.jsonl", (early,) * 200 + ({"text": "b", "n": 1.5, "tags": ["x"], "late": True},)))
    assert found[0] == early | {"late": None}
    assert found[-1] == {"text": "b", "n": 1.5, "tags": ["x"], "late": True}


def test_what_python_and_javascript_write_is_read(save, texts):
    content = '{"text": "cut \\ud83d"}\n{"text": NaN}\n{"text": 42}\n{}\n'
    assert texts(save("a.jsonl", content)) == ["cut \ufffd", None, "42", None]


@pytest.mark.parametrize("indent", [None, 1])
def test_every_array_of_messages_is_read_and_the_rest_named(save, texts, small_blocks, caplog, indent):
    document = {
        "message": "ok",
        "users": [{"name": "Ann"}] * 100,
        "posts": [{"body": "first", "tags": [{"text": "a tag"}], "replies": [{"text": "second"}]}],
        "more": {"comments": ["third"]},
    }
    path = save("a.json", json.dumps(document, indent=indent))
    assert texts(path) == ["first", "second", "third"]
    assert re.search(r"'posts', 'replies', 'comments', and none from .*'users'.*--array", caplog.text)
    assert texts(path, array="tags") == ["a tag"]


def test_messages_inside_rows_are_pointed_out(save, texts, caplog):
    assert texts(save("a.jsonl", ({"text": "a", "replies": [{"text": "b"}]},))) == ["a"]
    assert "'replies', which is not scored" in caplog.text


def test_object_is_not_scored_as_text(save, texts):
    with pytest.raises(MoodringError, match="no column of messages"):
        texts(save("a.json", {"id": {"0": 1}, "text": {"0": "so very good"}}))


def test_key_may_hold_any_character(save, rows):
    records = ({"text": "a", 'Like "it"?\n': 1, "a\\b": "c"},)
    assert rows(save("a.jsonl", records)) == list(records)


def test_array_of_strings_is_a_column(save, texts):
    assert texts(save("a.json", ["one", "two, three"])) == ["one", "two, three"]


@pytest.mark.parametrize("bad", [b'{"text": "cut', b"[1]", b"words", b'{"text": "\xc3\xa9\xff"}'])
def test_malformed_line_is_placed_or_skipped(save, texts, small_blocks, caplog, bad):
    path = save("a.jsonl", b'{"text": "a"}\n' * 100 + b"\n" + bad + b'\n{"text": "z"}\n')
    with pytest.raises(MoodringError, match=r"line 102: .*--skip-bad"):
        texts(path)
    assert texts(path, skip_bad=True) == ["a"] * 100 + ["z"]
    assert "Skipped 1 malformed record" in caplog.text


def test_malformed_element_is_placed(save, texts, small_blocks):
    with pytest.raises(MoodringError, match="record 71: it is not valid JSON"):
        texts(save("a.json", json.dumps(RECORDS, indent=1).replace('"id": 70', '"id": seventy')))


@pytest.mark.parametrize("way", ["array", "under a key"])
@pytest.mark.parametrize("lost", [1, 2, 50, 1000])
def test_document_that_is_cut_short_is_an_error(save, texts, way, lost):
    with pytest.raises(MoodringError, match="cut short"):
        texts(save("a.json", json.dumps(SAVED[way])[:-lost]))


def test_nesting_that_is_spread_over_lines_is_malformed(save, texts):
    with pytest.raises(MoodringError, match="line 2"):
        texts(save("a.jsonl", '{"text": "a"}\n{"x":\n' + "[\n" * 50_000))
