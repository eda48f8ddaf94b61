import zlib

import pytest

from moodring import MoodringError, datasets
from moodring.datasets import emoji, store
from moodring.datasets.matching import match_key

needs_data = pytest.mark.skipif(
    not all((store.folder() / name).exists() for name in store.names_under("")),
    reason="the data sets are not in MOODRING_DATA",
)


def test_texts_match_whatever_their_case_mentions_links_and_punctuation():
    assert match_key(r"@Bo It\u2019s GREAT &amp; fun!! http://t.co/x") == match_key(
        "@USER its great, fun URL"
    )
    assert match_key("😀") != match_key("😡")


@pytest.mark.parametrize(("one", "other"), [("दिन", "दान"), ("कम", "काम"), ("ดี", "ดู"), ("مَلِك", "مُلْك")])
def test_words_that_differ_in_their_vowel_marks_do_not_match(one, other):
    assert match_key(one) != match_key(other)


def test_texts_match_however_their_accents_and_emoji_are_encoded():
    assert match_key("caf\u00e9 \u2764\ufe0f") == match_key("cafe\u0301")


def test_emoji_labels_are_whole_sequences_and_leave_the_text():
    text, labels, _ = emoji._by_own_emoji("oh 🤦🏽‍♀️ well❤ 🇺🇸 ♀ 日本❤️")
    assert (text.split(), labels) == (["oh", "well", "日本"], ("🤦‍♀️", "❤️", "🇺🇸"))


def test_a_changed_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("MOODRING_DATA", str(tmp_path))
    (tmp_path / "edos").mkdir()
    (tmp_path / "edos/edos_labelled_aggregated.csv").write_text("text\n")
    with pytest.raises(MoodringError, match="not the published file"):
        datasets.load("edos", "test")


def test_unknown_names_list_the_known_ones():
    with pytest.raises(MoodringError, match="tweeteval/sentiment"):
        datasets.load("imdb")
    with pytest.raises(MoodringError, match="choose from test"):
        datasets.load("identity-templates", "train")


@needs_data
@pytest.mark.parametrize(
    ("trained", "held_out", "split"),
    [
        ("semeval-sentiment", "tweeteval/sentiment", "validation"),
        ("olid", "tweeteval/offensive", "validation"),
        ("tweet-sentiment-extraction", "sentiment140", "test"),
        ("semeval2018-emoji", "tweeteval/emoji", "test"),
        ("dynahate", "dynahate", "test"),
        ("sst/phrases", "sst", "test"),
        ("detox", "toxic-spans", "test"),
    ],
)
def test_no_training_split_holds_a_protected_text(trained, held_out, split):
    protected = {match_key(example.text) for example in datasets.load(held_out, split)}
    kept = datasets.load(trained)
    assert len(kept) > 10_000
    assert protected.isdisjoint(match_key(example.text) for example in kept)


@needs_data
def test_the_held_out_fiftieth_goes_by_checksum():
    assert {zlib.crc32(example.text.encode()) % 50 for example in datasets.load("davidson", "test")} == {0}


@needs_data
def test_only_the_published_protocol_keeps_the_leak():
    def leaks(**options):
        return sum(
            "\ufe0f" in example.text for example in datasets.load("semeval2018-emoji", "test", **options)
        )

    assert leaks() == 0
    assert leaks(protocol="published") > 9000


@needs_data
def test_labels_that_a_set_does_not_give_are_unknown():
    assert {(e.labels, e.unknown) for e in datasets.load("edos", "test")} == {
        (("offensive", "hate"), ("attack",)),
        ((), ("offensive", "attack")),
    }
    assert set(datasets.labelled("edos", "test")[1]) == {"hate", "none"}
