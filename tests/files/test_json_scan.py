"""Finding the nesting and the elements of JSON, wherever its quotes and escapes fall."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from moodring.files.json_scan import depth_of, elements_to_lines

TEXTS = st.text('"\\[]{},\né' + "a" * 5, max_size=80)
VALUES = st.recursive(
    st.none() | TEXTS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3)
)


def depth(value):
    if not isinstance(value, list | dict):
        return 0
    return 1 + max(map(depth, value.values() if isinstance(value, dict) else value), default=0)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(VALUES, min_size=1, max_size=4), st.sampled_from([None, 1]))
def test_only_what_lies_outside_strings_counts(values, indent):
    data = bytearray(json.dumps(values, indent=indent).encode()[1:])
    assert elements_to_lines(data) == (len(data) - 1, True, depth(values) - 1)
    assert list(map(json.loads, data[:-1].split(b"\n"))) == values
    assert depth_of(bytes(data[:-1])) == depth(values) - 1


def test_a_string_that_never_closes_does_not_hide_the_next_line():
    assert depth_of(b'{"text": "cut\n' + b"[" * 200) > 200
