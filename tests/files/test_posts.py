"""Posts as columns."""

from types import SimpleNamespace

import pytest

from moodring.files.posts import html_to_text, post_batch, time_of


def test_every_kind_of_time_may_share_a_column():
    times = {
        time_of("2024-03-05 12:00:00 UTC"): "2024-03-05T12:00:00Z",
        time_of("2024-03-05T14:00:01.999+02:00"): "2024-03-05T12:00:01Z",
        time_of("0001-01-01T00:00:00Z"): "0001-01-01T00:00:00Z",
        -0.5: "1969-12-31T23:59:59Z",
        1e18: None,
        None: None,
        time_of("2024-03-05 13:00"): "2024-03-05T13:00:00",
    }
    batch = post_batch(SimpleNamespace(events=0), [(None, None, time, "") for time in times])
    assert batch["time"].to_pylist() == list(times.values())


@pytest.mark.parametrize(
    ("markup", "text"),
    [("<p>it&#39;s &amp;#39;</p>", "it's &#39;"), ("<p> a</p>", "a"), ("<P>a<BR>b</P><p>c</p>", "a\nb\n\nc")],
)
def test_html(markup, text):
    assert html_to_text(markup) == text
