"""The tokens of the families that read whole words."""

from itertools import product

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import TweetTokenizer

from moodring.families.words import lines_of, packed, unpacked, words, words_in
from moodring.text.texts import Texts

NLTK = TweetTokenizer(match_phone_numbers=False)
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def test_tweet_tokens_are_lower_case():
    expected = ["@ann", "don't", "miss", "#this", ":-)", "http://t.co/x", "&", "😂", "😂", "!"]
    assert words("@Ann DON’T miss #This :-) http://t.co/X &amp; 😂😂!") == expected


def disagreements(runs):
    ours = words_in(lines_of(Texts.from_strings(runs)))
    theirs = ([token.lower() for token in NLTK.tokenize(run)] for run in runs)
    return [run for run, found, expected in zip(runs, ours, theirs, strict=True) if found != expected]


def test_every_short_run_is_split_as_nltk_splits_it():
    assert not disagreements(["".join(run) for run in product("aD8.,!#@", repeat=4)])


def test_each_text_has_one_line_whatever_spaces_and_broken_bytes_it_has():
    raws = [b"a\nb\r\n", b"", "é\u2028é é\x1cx".encode(), b"\xff", b"c\xffd \xc3", "é".encode()]
    column = pa.array(raws, pa.binary()).view(pa.string())
    assert lines_of(Texts.from_arrow(column)).decode() == "a b \n\né é é x \n\ncd \né \n"
    assert lines_of(Texts.from_arrow(column[4:])).decode() == "cd \né \n"


def test_long_run_is_cut():
    assert list(map(len, words("a" * 600))) == [256, 256, 88]


def test_scripts_without_spaces_are_read_by_character():
    assert words("很好ok です") == ["很", "好", "ok", "で", "す"]


def test_accents_are_the_same_however_they_are_encoded():
    assert words("cafe\u0301") == words("caf\xe9") == ["caf\xe9"]


@SEEDED
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gives_words_that_can_be_saved(text):
    found = words(text)
    assert unpacked(packed(found)) == found
    assert " ".join(found).split() == found
