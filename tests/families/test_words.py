"""The tokens of the families that read whole words."""

from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import TweetTokenizer

from moodring.families.words import packed, unpacked, words

NLTK = TweetTokenizer(match_phone_numbers=False)
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def test_tweet_tokens_are_lower_case():
    expected = ["@ann", "don't", "miss", "#this", ":-)", "http://t.co/x", "&", "😂", "😂", "!"]
    assert words("@Ann DON’T miss #This :-) http://t.co/X &amp; 😂😂!") == expected


@SEEDED
@given(st.from_regex(r"[@#]{0,2}[A-Za-z8]{0,5}[,.!?:;)]{0,2}", fullmatch=True))
def test_short_cut_agrees_with_nltk(run):
    assert words(run) == [token.lower() for token in NLTK.tokenize(run)]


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
