import emoji
import pytest

from moodring.text.pieces import RESERVED
from moodring.text.spans import word_spans
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary

WORDS = "a you so the is go away big fool dolt liar silly sell slob ape thanks look sos cop".split()
ENTRIES = [*WORDS, *"!.*-$_bfgloy", "fl", "👩", "🚀", "👩‍🔧"]
VOCABULARY, FIRST = Vocabulary(ENTRIES), Vocabulary(ENTRIES, version=1)


def read(text, vocabulary=VOCABULARY):
    ids = vocabulary.encode(Texts.of(text)).ids
    return " ".join(ENTRIES[token - RESERVED] if token >= RESERVED else "?" for token in ids)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("you f o o l", "you fool"),
        ("a b i g  f o o l!", "a big fool !"),
        ("F.O.O.L", "fool"),
        ("d-o-l-t d_o_l_t d. o. l. t", "dolt dolt dolt"),
        ("d🚀o🚀l🚀t", "dolt"),
        ("l ! a r", "liar"),
        ("l!ar li@r $lob s€ll", "liar liar slob sell"),
        ("si11y f00l 5l0b", "silly fool slob"),
        ("you big @pe", "you big ape"),
        ("f**oo**l si_ll_y do.lt", "fool silly dolt"),
        ("fооl ѕіllу dοlt føøl", "fool silly dolt fool"),
        ("the сор", "the cop"),
        ("goawayyoubigfool", "go away you big fool"),
        ("bigfool2009", "big fool"),
    ],
)
def test_a_disguised_word_gets_the_plain_words_tokens(text, plain):
    assert read(text) == plain
    assert read(text, FIRST) != plain


@pytest.mark.parametrize(
    "text", ["thanks!go", "so-so", "go...away", "100k", "50s", "это сор", "f*l", "*so* big", "@pe go", "a b"]
)
def test_what_only_resembles_a_disguise_is_left_alone(text):
    assert read(text) == read(text, FIRST)


def test_a_capitalised_word_is_split_less_readily_as_it_may_be_a_name():
    padded = Vocabulary([*(f"word{number}" for number in range(500)), "dolt", "away"])
    small, capital = (len(padded.encode(Texts.of(text)).ids) for text in ("doltaway", "Doltaway"))
    assert small == 2 < capital


def test_a_joined_emoji_is_one_token_or_else_its_parts():
    assert read("👩🏽‍🔧 👩‍🚀 🚀‍") == "👩‍🔧 👩 🚀 🚀"
    assert read("👩‍🔧", FIRST) == "👩 ?"


def test_every_emoji_is_one_span():
    assert [
        each for each in emoji.EMOJI_DATA if "\u200d" in each and word_spans(each) != [[0, len(each)]]
    ] == []


def test_added_entries_keep_a_vocabularys_rules():
    assert (FIRST.extended(["new"]).version, VOCABULARY.extended(["new"]).version) == (1, 2)
