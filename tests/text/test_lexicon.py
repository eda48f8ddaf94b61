"""The word list behind topics' names."""

import pytest

from moodring.text.lexicon import FILLER, MOOD, SUBJECT, lexicon


def family(word):
    return int(lexicon().families[lexicon().words.index(word)])


@pytest.mark.parametrize(
    ("word", "role"),
    [("delayed", SUBJECT), ("refunds", SUBJECT), ("trying", FILLER), ("hours", FILLER), ("hated", MOOD)],
)
def test_word_has_its_role(word, role):
    assert lexicon().roles[lexicon().words.index(word)] == role


def test_forms_are_one_family_and_synonyms_know_each_other():
    assert family("canceled") == family("cancellation") != family("cancer")
    assert family("luggage") in lexicon().synonyms(family("bags"))
