"""Posts as columns."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from moodring.files.posts import html_to_text, post_batches


def columns(*found):
    return [tuple(row.values()) for batch in post_batches(found) for row in batch.to_pylist()]


def test_strings_and_lists_of_any_length_are_kept():
    posts = [(None, "é" * size, None, "a" * size) for size in (0, 1, 31, 32, 255, 256, 65_535, 65_536, 2**20)]
    many = [("1", None, None, "")] * 70_000
    assert columns(posts, [], many[:20], many, posts[:2]) == posts + many[:20] + many + posts[:2]


def test_every_kind_of_time_may_share_a_column():
    times = {
        datetime(2024, 3, 5, 12, tzinfo=UTC): "2024-03-05T12:00:00Z",
        datetime(2024, 3, 5, 14, 0, 1, 999_999, timezone(timedelta(hours=2))): "2024-03-05T12:00:01Z",
        datetime(1, 1, 1, 0, 0, 0, 5, UTC): "0001-01-01T00:00:00Z",
        datetime(2400, 1, 1, tzinfo=UTC): "2400-01-01T00:00:00Z",
        -0.5: "1969-12-31T23:59:59Z",
        1e18: None,
        None: None,
        "2024-03-05T13:00:00": "2024-03-05T13:00:00",
    }
    assert [post[2] for post in columns([(None, None, time, "") for time in times])] == list(times.values())


def test_a_cell_of_another_type_is_refused():
    with pytest.raises(TypeError):
        columns([(1, None, None, "")])


@pytest.mark.parametrize(
    ("markup", "text"),
    [("<p>it&#39;s &amp;#39;</p>", "it's &#39;"), ("<p> a</p>", "a"), ("<P>a<BR>b</P><p>c</p>", "a\nb\n\nc")],
)
def test_html(markup, text):
    assert html_to_text(markup) == text
