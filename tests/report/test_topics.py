"""What a report says that messages are about, and what changed."""

import json
import random

import pytest

import moodring


def by_name(topics):
    return {topic.name: topic for topic in topics}


def test_topics_have_counts_moods_trends_and_quotes(week):
    parcel, refund, *_ = topics = week.figures.topics
    coffee = by_name(topics)["coffee"]
    assert (parcel.name, parcel.messages, parcel.mood.value, parcel.trend.direction) == (
        "parcels",
        44,
        -1,
        "rising",
    )
    assert (refund.name, refund.periods, refund.trend.direction) == ("refund", [2] * 8, "steady")
    assert (coffee.messages, coffee.mood.value) == (22, 1)
    assert len({quote.text for quote in refund.quotes}) == 3
    assert {quote.text[slice(*quote.highlights[0])] for quote in refund.quotes} == {"refund"}
    assert json.loads(week.json())["topics"][0]["tasks"]["sentiment"]["negative"]["count"] == 44


def test_each_group_has_its_own_counts_and_quotes(week):
    groups = by_name(week.figures.groups.shown)
    north, south = (by_name(groups[name].topics)["parcels"] for name in ("north", "south"))
    assert (north.negative, north.trend.direction, south.negative, south.trend.direction) == (
        8,
        "steady",
        36,
        "rising",
    )
    assert [quote.group for quote in north.quotes] == ["north"] * 3
    assert [count.messages for count in groups["south"].periods] == [5, 8, 5, 5, 5, 33, 5, 5]


def test_worst_and_best_days_are_named_with_what_was_different(week):
    worst, best = week.figures.timeline.worst, week.figures.timeline.best
    assert (worst.name, worst.beyond_chance, worst.volume) == ("2024-03-06", True, 3.8)
    assert (worst.topics[0].name, worst.topics[0].count, [group.name for group in worst.groups]) == (
        "parcels",
        30,
        ["south"],
    )
    assert best.name == "2024-03-02"
    assert "The worst day was 6 Mar 2024" in week.html()


def test_gap_that_may_be_chance_is_said_to_be(report_of):
    texts = ["positive", "negative"] * 19 + ["negative"] * 2
    report = report_of(time=["2024-03-01"] * 20 + ["2024-03-02"] * 20, text=texts)
    assert not report.figures.timeline.worst.beyond_chance and "may be chance" in report.html()


def test_spellings_and_synonyms_are_one_topic(report_of):
    texts = [
        "my luggage",
        "#luggage",
        "two Bags",
        "that bag",
        "a suitcase",
        "luggggage",
    ] * 4 + ["my lugage"] * 3
    texts += [
        "cancelled",
        "canceled",
        "a cancellation",
        "the customer service",
        "on hold",
        "I am on hold",
    ] * 4
    found = {topic.name: topic.messages for topic in report_of(text=texts).figures.topics}
    assert found == {"luggage / bag / suitcase": 27, "cancelled": 12, "on hold": 8, "customer service": 4}


def test_companies_and_words_of_mood_are_no_topics(report_of):
    texts = [
        "@SouthwestAir terrible wifi, southwest",
        "@united awful wifi #unitedairlines, united is the worst",
        "thanks to Delta for the amazing wifi",
    ]
    report = report_of({"by": "airline"}, airline=["a", "b", "Delta"] * 20, text=texts * 20)
    assert [topic.name for topic in report.figures.topics] == ["wifi"]


def test_thing_that_a_company_is_named_for_is_still_a_topic(report_of):
    texts = ["@ParcelCo where is my parcel", "@ParcelCo the parcel is not here, parcelco"] * 10
    assert [topic.name for topic in report_of(text=texts).figures.topics] == ["parcel"]


def test_word_that_comes_with_every_topic_keeps_only_what_is_left(report_of):
    rng = random.Random(0)
    subjects = (
        "seat gate wifi pilot snack ticket lounge queue door engine blanket window toilet trolley".split()
    )
    texts = [f"my flight and the {rng.choice(subjects)}" for _ in range(300)] + ["my flight"] * 50
    *specific, last = report_of(text=texts).figures.topics
    assert (len(specific), last.name) == (11, "flight in general")
    assert last.messages + sum(topic.messages for topic in specific) == len(texts)


def test_counts_are_exact_beyond_the_sample(report_of, monkeypatch):
    monkeypatch.setattr("moodring.report.topics.sample.SIZE", 50)
    texts = ["my parcel"] * 400 + ["a refund"] * 300 + ["refunded"]
    assert [(topic.name, topic.messages) for topic in report_of(text=texts).figures.topics] == [
        ("parcel", 400),
        ("refund", 301),
    ]


@pytest.mark.parametrize("kind", ["single", "multi"])
def test_model_of_topics_takes_the_place_of_words(report_of, model_of, kind):
    topics = model_of(moodring.Task("topic", ("other", "billing", "<post>"), kind))
    texts = ["other negative"] * 5 + ["billing positive"] * 3 + ["<post> negative", None]
    report = report_of({"topics": topics}, text=texts)
    found = [(topic.name, topic.messages) for topic in report.figures.topics]
    assert found == [("<post>", 1), ("billing", 3), ("other", 5)]
    assert "&lt;post&gt;" in report.html() and "<post>" not in report.html()


def test_messages_can_be_had_by_any_name(week):
    found = week.messages(group="north", topic="refund", period="2024-03-02").to_pylist()
    assert [(row["text"], row["sentiment"], row["topics"]) for row in found] == [
        ("@acme negative: a refund? 21", "negative", ["refund"])
    ]
    assert len(week.messages()) == week.figures.overall.messages
    with pytest.raises(moodring.MoodringError, match=r"no topic 'tea'.*'refund'"):
        week.messages(topic="tea")


def test_page_of_a_long_file_lists_some_messages_and_says_how_many(report_of):
    page = report_of(text=[f"negative parcel {at}" for at in range(2500)]).html()
    assert ">100 of 2,500 messages<" in page and page.count('<li class="marked') == 100


@pytest.mark.parametrize(("attacks", "first"), [(1, "topics"), (30, "review")])
def test_abuse_leads_only_when_there_is_much(report_of, attacks, first):
    page = report_of(text=["negative parcel"] * 100 + ["attack"] * attacks).html()
    assert min(("topics", "review"), key=lambda part: page.index(f'id="{part}"')) == first
