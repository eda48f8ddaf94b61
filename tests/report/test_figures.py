"""What a report counts."""

import json
import random
from collections import Counter
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import moodring
from moodring.report import groups, passages, selections, tally
from moodring.report.intervals import mood_interval, share_interval

CHAT = Path(__file__).parents[2] / "examples" / "chat.csv"


def counts(summary, task):
    return {label: share.count for label, share in summary.tasks[task].items() if share.count}


def chat(**authors):
    """Columns, from each author's texts."""
    pairs = [(author, text) for author, texts in authors.items() for text in texts]
    return {"author": [author for author, _ in pairs], "text": [text for _, text in pairs]}


def test_figures_agree_with_predict():
    figures = moodring.build_report(CHAT).figures
    rows = pa.Table.from_batches(moodring.read(CHAT))
    answers = moodring.load().predict(rows["text"])
    for task in ("sentiment", "abuse", "emoji"):
        assert counts(figures.overall, task) == Counter(answers[task].drop_null().to_pylist())
    for group in figures.groups.shown:
        own = answers.filter(pa.compute.equal(rows["author"], group.name))
        assert counts(group, "sentiment") == Counter(own["sentiment"].drop_null().to_pylist())
    assert sum(period.messages for period in figures.timeline.periods) == len(rows)
    assert sum(quote.repeats for quote in figures.review) == figures.overall.attack_or_hate.count


def test_messages_that_cannot_be_judged_count_towards_no_share(report_of):
    figures = report_of(text=["positive", "negative", "positive", "so so", None, "", " "]).figures
    assert (figures.overall.messages, figures.overall.judged) == (7, 4)
    assert figures.not_judged == {"missing": 1, "empty": 2, "unsupported_language": 0}
    assert figures.overall.tasks["sentiment"]["positive"].share == 0.5
    assert figures.overall.mood.value == 0.25


def test_every_emotion_that_holds_is_counted_but_only_the_gravest_abuse(report_of):
    overall = report_of(text=["joy love", "joy offensive", "attack", "attack hate"]).figures.overall
    assert counts(overall, "emotion") == {"joy": 2, "love": 1, "none": 2}
    assert counts(overall, "abuse") == {"none": 1, "offensive": 1, "attack": 1, "hate": 1}
    assert overall.attack_or_hate.count == 2


def test_intervals_have_their_known_values():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert share_interval(0, 0) == (0, 1)
    assert mood_interval(3, 0, 3)[0] < 0 < mood_interval(300, 0, 300)[0] - 0.95


def test_three_messages_do_not_outrank_three_hundred_and_swearing_ranks_nobody(report_of):
    columns = chat(
        swears=["offensive"] * 100,
        brief=["attack"] * 3,
        steady=["hate"] * 30 + ["fine"] * 270,
        kind=["fine"] * 200,
    )
    figures = report_of(**columns).figures
    assert [group.name for group in figures.groups.shown] == ["steady", "brief", "kind", "swears"]
    assert {quote.author for quote in figures.review} == {"steady", "brief"}


def test_messages_with_no_author_rank_last(report_of):
    authors, texts = [None, " ", "[deleted]", "a", "a "], ["attack"] * 3 + ["x", "y"]
    shown = report_of(author=authors, text=texts).figures.groups.shown
    assert [(group.name, group.messages) for group in shown] == [("a", 2), (None, 2), ("[deleted]", 1)]


def test_by_groups_by_any_column_and_quotes_still_name_authors(report_of):
    figures = report_of(
        {"by": "stars"}, Stars=[1, 5, 5], User=["a", "b", "c"], text=["attack", "x", "y"]
    ).figures
    assert [(group.name, group.messages) for group in figures.groups.shown] == [("1", 1), ("5", 2)]
    assert not figures.groups.are_authors
    assert figures.review[0].author == "a"


def test_unknown_column_is_refused_with_the_choices(report_of):
    with pytest.raises(moodring.MoodringError, match=r"no column 'team'.*--by.*'text'"):
        report_of({"by": "team"}, text=["a"])


def test_lone_author_is_compared_with_nobody(report_of):
    assert report_of(**chat(a=["x", "y"])).figures.groups is None


def test_figures_do_not_depend_on_batches_or_on_what_fits_in_memory(report_of, monkeypatch, request):
    rng = random.Random(0)
    words = ["attack", "hate", "joy", "positive", "negative", "x", "parcel", "refund", "stranded"]
    columns = {
        "author": [f"é{rng.randrange(150)}" * rng.randrange(2) for _ in range(600)],
        "time": [1_700_000_000 + rng.randrange(40 * row**2 + 1) for row in range(600)],
        "text": [" ".join(rng.choices(words, k=3)) for _ in range(600)],
    }
    for name, size in (("MOST_FLAGGED", 5), ("BUSIEST", 5), ("EACH_MOOD", 5)):
        monkeypatch.setattr(groups, name, size)
    monkeypatch.setattr(selections, "TO_REVIEW", 20)
    whole = report_of(**columns).figures
    request.getfixturevalue("tiny_batches")
    monkeypatch.setattr(tally, "CELLS_IN_MEMORY", 1500)
    monkeypatch.setattr("moodring.report.leaders._OFFERS_BETWEEN_CUTS", 10)
    monkeypatch.setattr("moodring.report.survey._BYTES_A_BATCH", 2000)
    assert report_of(**columns).figures == whole
    assert whole.groups.total == len(set(columns["author"]))
    assert [quote.repeats for quote in whole.review] == [columns["text"].count(q.text) for q in whole.review]


def test_quiet_attacker_is_shown_among_very_many_authors(report_of):
    columns = chat(**{f"m{number}": ["a", "b"] for number in range(1000)}, quiet=["attack"])
    found = report_of(**columns).figures.groups
    assert (found.total, found.shown[0].name, len(found.shown)) == (1001, "quiet", groups.BUSIEST + 1)


def test_small_worst_store_is_shown_among_very_many(report_of):
    columns = chat(
        **{f"m{number}": ["positive", "negative", "x"] * 4 for number in range(400)}, zed=["negative"] * 8
    )
    assert "zed" in [group.name for group in report_of(**columns).figures.groups.shown]


def test_review_has_the_likeliest_first_with_its_words_highlighted(report_of):
    first, second = report_of(text=["an attack here", "fine", "😀 hatehate you"]).figures.review
    assert (first.row, first.label, second.row, second.label) == (3, "hate", 1, "attack")
    assert [[quote.text[a:b] for a, b in quote.highlights] for quote in (first, second)] == [
        ["hatehate"],
        ["attack"],
    ]


def test_repeated_text_does_not_crowd_out_others(report_of):
    columns = chat(**{f"bot{number}": ["attack attack"] * 10 for number in range(300)}, person=["attack"])
    spam, other = report_of(**columns).figures.review
    assert (spam.author, spam.repeats, spam.also_by) == ("bot0", 3000, ["bot1", "bot10", "bot100", "bot101"])
    assert other.author == "person"


def test_whoever_sent_an_insult_most_is_named(report_of, tiny_batches):
    report = report_of(**chat(**{name: ["attack"] for name in "abcde"}, zealot=["attack"] * 60))
    (quote,) = report.figures.review
    assert (quote.repeats, next(iter(quote.senders.items()))) == (65, ("zealot", 60))
    assert '60 by <a href="#g0"><bdi>zealot' in report.html()


@pytest.mark.parametrize("name", ["Posted By", "created_by", "Tweet Author", "Guest name"])
def test_column_of_authors_is_found(report_of, name):
    columns = {"in_reply_to_screen_name": ["c", "d"], name: ["a", "b"], "text": ["x", "y"]}
    assert report_of(**columns).figures.groups.column == name


def test_missing_authors_and_times_name_their_options(report_of):
    columns = {"who": ["a", "b"] * 5, "text": ["x"] * 10}
    times, authors = report_of(**columns).figures.notes
    assert "--time" in times and "--author" in authors
    found = report_of({"author": "who"}, **columns).figures.groups
    assert (found.column, found.are_authors) == ("who", True)


def test_one_message_gets_a_caution_and_no_verdict(report_of):
    page = report_of(text=["negative"]).html()
    assert "too few" in page and "mostly negative" not in page and 'class="ring"' not in page


def test_long_message_is_quoted_where_it_matters(report_of):
    (quote,) = report_of(text=["calm words " * 2000 + "attack" + " calm words" * 2000]).figures.review
    assert len(quote.text) <= passages.PASSAGE + 4
    assert quote.text[0] == quote.text[-1] == "…"
    assert [quote.text[a:b] for a, b in quote.highlights] == ["attack"]


def test_extremes_are_in_order_and_have_their_label(report_of):
    examples = report_of(text=["positive", "so so", "positive positive"]).figures.examples
    assert [quote.row for quote in examples["positive"]] == [3, 1]
    assert examples["negative"] == []


@pytest.mark.parametrize("kind", ["single", "multi"])
def test_own_model_gets_its_own_labels(report_of, model_of, kind):
    model = model_of(moodring.Task("label", ("billing", "hate", "items"), kind))
    columns = chat(a=["billing", "billing now"], b=["hate"]) | {
        "date": ["2024-01-01", "2024-01-02", "2024-01-03"]
    }
    report = report_of({"model": model}, **columns)
    figures = report.figures
    assert counts(figures.overall, "label") == {"billing": 2, "hate": 1}
    assert (figures.overall.mood, figures.overall.attack_or_hate, figures.review) == (None, None, None)
    assert [quote.text for quote in figures.examples["hate"]] == ["hate"]
    assert "billing" in report.html() and "Mood" not in report.html() and "Attack" not in report.html()


@pytest.mark.parametrize(
    "task",
    [
        moodring.Task("sentiment", ("negative", "positive")),
        moodring.Task("sentiment", ("bad", "good")),
        moodring.Task("sentiment", ("negative", "positive"), "multi"),
        moodring.Task("abuse", ("hate", "clean")),
        moodring.Task("abuse", ("yes", "no")),
        moodring.Task("emoji", ("🙂", "🔥")),
        moodring.Task("emotion", ("confidence", "none")),
        moodring.Task("items", tuple(f"<{number}>" for number in range(120))),
    ],
    ids=lambda task: f"{task.name}-{task.labels[0]}",
)
def test_own_model_may_borrow_any_name(report_of, model_of, task):
    first, last = task.labels[0], task.labels[-1]
    columns = chat(a=[first, first], b=[last], c=[""]) | {"date": [f"2024-01-0{day}" for day in (1, 2, 4, 5)]}
    report = report_of({"model": model_of(task)}, **columns)
    assert counts(report.figures.overall, task.name) == {first: 2, last: 1}
    assert all(f'id="{section}"' in report.html() for section in ("timeline", "groups"))


@pytest.mark.parametrize("texts", [[], [None, ""]])
def test_nothing_to_judge_still_makes_a_page(report_of, texts):
    blank = pa.array(texts, pa.string())
    report = report_of(text=blank, author=blank, time=blank)
    assert json.loads(report.json())["overall"]["mood"] is None
    assert "no message here that could be judged" in report.html()


@pytest.mark.parametrize("library", [pd, pl])
def test_data_frame_gives_what_its_file_gives(library):
    of_frame, of_file = (moodring.build_report(source).figures for source in (library.read_csv(CHAT), CHAT))
    assert (of_frame.groups, of_frame.timeline, of_frame.review) == (
        of_file.groups,
        of_file.timeline,
        of_file.review,
    )


def test_source_that_is_no_file_or_table_is_refused():
    with pytest.raises(TypeError, match="a path, a list of paths or a table"):
        moodring.build_report(pd.Series(["hello"]))


def test_page_stays_small_whatever_is_in_the_messages(report_of):
    rows = range(1200)
    report = report_of(
        author=[f"{row}" + '"' * 2000 for row in rows],
        time=[f"{1950 + row % 90}-01-01" for row in rows],
        text=[f"attack {row % 400} " + '"' * 2000 for row in rows],
    )
    assert len(report.figures.review) == selections.TO_REVIEW
    assert len(report.html().encode()) < 5_000_000
