"""Times as tables have them, and the periods that they fall in."""

from datetime import UTC, date, datetime, time, timedelta, timezone

import pytest

import moodring


def timeline(report_of, times, **options):
    return report_of(options, time=times, text=["x"] * len(times)).figures.timeline


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2024-03-25T14:07:31Z", "2024-03-25T14:07Z"),
        ("2024-03-25T16:07:31.123456789+02:00", "2024-03-25T16:07+02:00"),
        ("2024-03-25 14:07:31 UTC", "2024-03-25T14:07Z"),
        (" 2024-03-25 14:07 ", "2024-03-25T14:07"),
        ("2024-03-25", "2024-03-25"),
        ("2024/3/25 2:07:31 PM GMT-5", "2024-03-25T14:07-05:00"),
        ("20240325", "2024-03-25"),
        ("25.03.2024 14:07", "2024-03-25T14:07"),
        ("3/25/24, 12:07\u202fAM", "2024-03-25T00:07"),
        ("Mon Mar 25 14:07:31 +0000 2024", "2024-03-25T14:07Z"),
        ("Mon Apr 06 22:19:45 PDT 2009", "2009-04-06T22:19"),
        ("Mon, 25 Mar 2024 09:07:31 -0500", "2024-03-25T09:07-05:00"),
        ("25-Mar-24", "2024-03-25"),
        ("March 25th, 2024 at 12:07 pm", "2024-03-25T12:07"),
        ("1711375651", "2024-03-25T14:07Z"),
        (1711375651.5, "2024-03-25T14:07Z"),
        (1711375651000, "2024-03-25T14:07Z"),
        (1711375651000.0, "2024-03-25T14:07Z"),
        (1711375651000000000, "2024-03-25T14:07Z"),
        (date(2024, 3, 25), "2024-03-25"),
        (datetime(2024, 3, 25, 14, 7), "2024-03-25T14:07"),
        (datetime(2024, 3, 25, 14, 7, tzinfo=UTC), "2024-03-25T14:07Z"),
    ],
)
def test_time_is_read(report_of, cell, expected):
    found = timeline(report_of, [cell, None])
    assert (found.first, found.undated) == (expected, 1)


def test_placeholders_and_nonsense_are_undated_and_stretch_nothing(report_of):
    odd = [
        "",
        "N/A",
        "2023-02-29",
        "2024-01-01 25:00",
        "1970-01-01T00:00:00Z",
        "0001-01-01",
        "9999-12-31",
        "0",
    ]
    found = timeline(report_of, ["2024-03-01", *odd, "2024-03-03"])
    assert (found.undated, found.utc) == (len(odd), False)
    assert [(period.name, period.messages) for period in found.periods] == [
        ("2024-03-01", 1),
        ("2024-03-02", 0),
        ("2024-03-03", 1),
    ]


@pytest.mark.parametrize(("last", "first"), [("13/04/2024", "2024-04-03"), ("04/13/2024", "2024-03-04")])
def test_last_row_settles_the_order_of_dates(report_of, tiny_batches, last, first):
    found = timeline(report_of, ["03/04/2024"] * 20 + ["04/04/2024"] * 20 + [last])
    assert (found.first, found.last, found.undated) == (first, "2024-04-13", 0)


@pytest.mark.parametrize("times", [["03/04/2024", "05/04/2024"], ["13/04/2024", "04/14/2024"]])
def test_order_of_dates_is_never_guessed(report_of, times, caplog):
    report = report_of(time=times, text=["attack", "x"])
    assert report.figures.timeline is None
    assert report.figures.review[0].time == times[0]
    assert "--dates" in caplog.text and "--dates" in report.html()


def test_dates_option_settles_the_order(report_of):
    assert timeline(report_of, ["03/04/2024"], dates="month-first").first == "2024-03-04"


@pytest.mark.parametrize(
    ("step", "unit", "start"),
    [
        (timedelta(seconds=3), "minute", "2024-03-06T10:07"),
        (timedelta(minutes=2), "hour", "2024-03-06T10:00"),
        (timedelta(hours=1), "day", "2024-03-06"),
        (timedelta(hours=5), "week", "2024-03-04"),
        (timedelta(days=1), "month", "2024-03"),
        (timedelta(days=20), "year", "2024"),
    ],
)
def test_periods_suit_the_span(report_of, step, unit, start):
    times = [datetime(2024, 3, 6, 10, 7) + step * at for at in range(800)]
    report = report_of(time=times, text=["positive"] * len(times))
    found = report.figures.timeline
    assert (found.unit, found.periods[0].name) == (unit, start)
    assert sum(period.messages for period in found.periods) == len(times)
    assert 'id="timeline"' in report.html()


def test_thin_period_does_not_set_the_scale_of_abuse(report_of):
    times = ["2024-01-01"] * 200 + ["2024-01-02"] * 200 + ["2024-01-03"]
    page = report_of(time=times, text=(["attack"] + ["x"] * 49) * 8 + ["attack"]).html()
    assert "share of messages" in page and '<span style="top:0">2.0%</span>' in page


def test_column_with_dates_is_chosen_over_others(report_of):
    columns = {
        "user_created": ["2010-01-01"],
        "Time": ["10:30"],
        "Review Date": ["2024-03-01"],
        "text": ["x"],
    }
    assert report_of(**columns).figures.timeline.column == "Review Date"
    assert report_of({"time": "user_created"}, **columns).figures.timeline.column == "user_created"


@pytest.mark.parametrize(("cell", "cause"), [("yesterday", "has no date"), (" ", "is blank")])
def test_column_without_dates_is_owned_up_to(report_of, cell, cause):
    assert f"'time' {cause}" in report_of(time=[cell] * 10, text=["x"] * 10).figures.notes[0]


@pytest.mark.parametrize("name", ["tweet_created", "Submitted", "Quand"])
def test_times_are_found_by_their_values_and_ids_are_not(report_of, name):
    columns = {
        "tweet_id": [570306133677760513],
        "version": ["1.2.3"],
        name: ["2015-02-24 11:35"],
        "text": ["x"],
    }
    assert report_of(**columns).figures.timeline.column == name


@pytest.mark.parametrize("options", [{}, {"time": "Date"}, {"time": "Time"}])
@pytest.mark.parametrize(
    ("day", "clock"),
    [("25/03/2024", "2:07 PM"), (date(2024, 3, 25), time(14, 7)), (datetime(2024, 3, 25), "14:07:31")],
)
def test_date_beside_time_is_one_moment(report_of, options, day, clock):
    columns = {"Duration": ["03:15"], "Date": [day], "Time": [clock], "text": ["x"]}
    assert report_of(options, **columns).figures.timeline.first == "2024-03-25T14:07"


@pytest.mark.parametrize(
    "spell", [datetime.isoformat, "{:%Y-%m-%d %H:%M:%S %z}".format, lambda moment: moment]
)
def test_days_follow_the_only_offset(report_of, spell):
    evenings = [datetime(2015, 2, day, 23, tzinfo=timezone(timedelta(hours=-8))) for day in range(16, 24)]
    found = timeline(report_of, list(map(spell, evenings)))
    assert (found.unit, found.offset, found.utc, found.periods[0].name) == (
        "day",
        "-08:00",
        False,
        "2015-02-16",
    )


def test_several_offsets_are_shown_in_utc(report_of, tiny_batches):
    found = timeline(report_of, ["2024-03-01T23:00-08:00"] * 20 + ["2024-03-09T01:00Z"])
    assert (found.first, found.offset, found.utc) == ("2024-03-02T07:00Z", None, True)


@pytest.mark.parametrize(("days", "messages"), [(7, 3000), (60, 40)])
def test_a_week_or_more_goes_by_days(report_of, days, messages):
    times = [datetime(2024, 3, 4) + timedelta(days) * at / messages for at in range(messages)]
    assert timeline(report_of, times).unit == "day"


@pytest.mark.parametrize(("every", "count"), [("hour", 241), ("day", 11), ("week", 3), ("month", 2)])
def test_every_sets_the_periods(report_of, every, count):
    found = timeline(report_of, ["2024-03-24 09:00", "2024-04-03 09:30"], every=every)
    assert (found.unit, len(found.periods)) == (every, count)


@pytest.mark.parametrize(
    ("every", "cause"), [("hour", "at most 2,000 periods"), ("daily", "one of hour, day")]
)
def test_every_is_refused_with_the_cause(report_of, every, cause):
    with pytest.raises(moodring.MoodringError, match=cause):
        timeline(report_of, ["2023-03-24 09:00", "2024-04-03 09:30"], every=every)


def test_stray_and_unreadable_dates_are_counted_and_stretch_nothing(report_of):
    times = ["2001-01-01", *(f"2024-03-{day:02}" for day in range(1, 11)), "2091-05-05", *["soon"] * 30]
    figures = report_of(time=times, text=["x"] * len(times)).figures
    found = figures.timeline
    assert (found.first, found.last, found.strays, found.undated) == ("2024-03-01", "2024-03-10", 2, 30)
    assert "30 of 42 messages" in figures.notes[0] and "2 messages dated far" in figures.notes[1]


def test_column_of_times_is_found_though_it_opens_blank(report_of, tiny_batches):
    columns = {"Submitted": [None] * 50 + ["2024-03-01"] * 50, "text": ["x"] * 100}
    assert report_of(**columns).figures.timeline.undated == 50


def test_two_bursts_far_apart_are_both_real(report_of):
    assert timeline(report_of, ["2020-01-01"] * 10 + ["2024-01-01"] * 90).strays == 0
