import html
import unicodedata

import emoji
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moodring.text import pieces, words
from moodring.text.census import count_words
from moodring.text.spans import word_spans
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary, has_words, read_words, workspace

ENTRIES = [
    "good",
    "god",
    "so",
    "loser",
    "day",
    "best",
    "tarantula",
    "cock",
    "cock ",
    " burn",
    " s",
    "!",
    "!!!",
    "#",
]
VOCABULARY = Vocabulary(ENTRIES)
NAMES = {
    pieces.MENTION: "MENTION",
    pieces.LINK: "LINK",
    pieces.CAPITALS: "CAPITALS",
    pieces.STRETCH: "STRETCH",
}
NAMES |= dict(enumerate(ENTRIES, pieces.RESERVED))
seeded = settings(derandomize=True, deadline=None, max_examples=300)
awkward = st.lists(
    st.sampled_from(
        [
            *"aAsu3 @#:/.'&;<-_\n",
            "&amp;",
            "&#x",
            "http://",
            ".com",
            "é",
            "\u0301",
            "\u200d",
            "о",
            "$",
            "*",
            " a b",
            "😀",
            "\ud83d",
            "ﷺ",
        ]
    )
    | st.characters()
).map("".join)


def words_of(text):
    """Each word's role and normal form."""
    texts = Texts.of(text)
    letters, normal, found = workspace(texts)
    count = read_words(texts.data, 0, texts.longest, letters, normal, found)
    return [(role, normal.text[start:end].tobytes().decode()) for start, end, role in found[:count].tolist()]


def read(text):
    return [(role, "" if role >= words.MENTION else word) for role, word in words_of(text)]


def ids(text):
    return VOCABULARY.encode(Texts.from_strings([text])).ids.tolist()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("didn’t, didn`t, didnʼt “go”", "didn't, didn't, didn't \"go\""),
        ("fish &amp; chips &gt; &#128512; &#x1F600; it&#39;s it&rsquo;s", "fish & chips > 😀 😀 it's it's"),
        ("twice &amp;amp;lt;3", "twice <3"),
        ("&#55357;&#56832; \ud83d\ude00", "😀 😀"),
        ("it&#146;s it\x92s", "it's it's"),
        ("cre\u0300me bru\u0302le\u0301e", "crème brûlée"),
        ("𝓯𝓪𝓷𝓬𝔂 ＷＩＤＥ ⓡⓞⓤⓝⓓ sᴍᴀʟʟ ﬁne", "fancy WIDE round small fine"),
        ("\ufeffhid\u200bden so\u00adft \u202eturn\u202c\x00", "hidden soft turn"),
        (" one\ttwo\r\nthree\u00a0four\u3000five\u2028", "one two three four five"),
        ("☀️ ✌🏽 👩🏿‍🚀", "☀ ✌ 👩‍🚀"),
        ("yes🎉🎉🇳🇴🇸🇪no", "yes 🎉 🎉 🇳🇴 🇸🇪 no"),
        ("@a_1 hi .@Zed, (@x.bsky.social) @me@a-b.org u/some_one", "@b hi .@b, (@b) @b @b"),
        (
            "see HTTPS://a.b/c?d=e&f=1 www.x.de bit.ly/1 my-shop.com😀",
            "see http://z http://z http://z http://z 😀",
        ),
        ("wait… half \ud83c", "wait... half"),
    ],
)
def test_spellings_of_one_message_read_alike(text, plain):
    assert read(text) == read(plain)
    assert ids(text) == ids(plain)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ok :-) :D ;p :'( <3 </3 ^_^", ["ok", ":-)", ":d", ";p", ":'(", "<3", "</3", "^_^"]),
        ("note:done at 10:30 <30", ["note", ":", "done", "at", "10", ":", "30", "<", "30"]),
        ("no.it and/or", ["no", ".", "it", "and", "/", "or"]),
        ("b@d #SoTired2day", ["b", "@", "d", "#", "so", "tired", "2", "day"]),
        ("Kim's won't", ["kim", "'s", "won't"]),
        ("R&D; AT&T", ["r", "&", "d", ";", "at", "&", "t"]),
        ("好き Привет", ["好", "き", "привет"]),
    ],
)
def test_words(text, expected):
    assert [word for _, word in words_of(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SO GOOD day SO", ["CAPITALS", "so", "good", "day", "CAPITALS", "so"]),
        ("sooooo goooodddd", ["so", "STRETCH", "good", "STRETCH"]),
        ("l0ser g̶o̶o̶d̶ dáy", ["loser", "good", "day"]),
        ("#bestday #BestDay", ["#", "best", "day", "#", "best", "day"]),
        ("tarantulas Cockburn", ["tarantula", " s", "cock ", " burn"]),
        ("@a @b good!!!!!!! x.com", ["MENTION", "good", "!!!", "LINK"]),
    ],
)
def test_tokens_keep_what_carries_meaning(text, expected):
    assert [NAMES[token] for token in ids(text)] == expected


def test_every_emoji_reads_alike_with_or_without_spaces():
    pictures = [each for each in emoji.EMOJI_DATA if each[0] not in "#*0123456789Ⓜ🅰🅱🅾🅿"]  # those are letters
    assert [each for each in pictures if read(f"a{each}{each}!") != read(f"a {each} {each} !")] == []


def test_a_character_of_any_width_keeps_its_bytes():
    assert [word for _, word in words_of("z ж ก 𐐨")] == ["z", "ж", "ก", "𐐨"]


def test_offsets_index_the_users_own_string():
    text = "𝐁ig &lt;3 👍🏿 cafe\u0301 \ud83c @some_one"
    assert [text[start:end] for start, end in word_spans(text)] == [
        "𝐁ig",
        "&lt;3",
        "👍🏿",
        "cafe\u0301",
        "@some_one",
    ]


@seeded
@given(awkward)
def test_any_text_has_ordered_words_and_valid_ids(text):
    found = word_spans(text)
    assert all(0 <= start < end <= len(text) for start, end in found)
    assert found == sorted(found)
    assert all(0 < token < len(VOCABULARY) for token in ids(text))
    assert bool(ids(text)) == bool(found) == has_words(Texts.from_strings([text]))[0]


@seeded
@given(st.text(st.characters(max_codepoint=0x2FF, exclude_characters="&")))
def test_escaping_and_decomposing_change_nothing(text):
    assert read(html.escape(text)) == read(text) == read(unicodedata.normalize("NFD", text))


@seeded
@given(st.lists(st.binary(max_size=40), min_size=1, max_size=5))
def test_a_text_does_not_see_its_neighbours_even_in_broken_utf8(raws):
    def encoded(values):
        return VOCABULARY.encode(Texts.from_arrow(pa.array(values, pa.binary()).view(pa.string())))

    together = encoded(raws)
    assert [part.tolist() for part in np.split(together.ids, together.bounds[1:-1])] == [
        encoded([raw]).ids.tolist() for raw in raws
    ]


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "ab",
        "a.",
        "a-",
        "&",
        "&amp;",
        ":a",
        "#Aa",
        "é",
        "ﷺ",
        "한",
        "AA a ",
        "u/",
        "a ",
        "a*",
        "$",
        "😀\u200d",
        "so",
    ],
)
def test_long_hostile_text_is_read_to_its_end(unit):
    assert NAMES[ids(unit * 200_000 + " loser")[-1]] == "loser"


def test_census_counts_normal_forms_without_addresses():
    assert count_words(Texts.from_strings(["Good GOOD @x", "", "ｇｏｏｄ! t.co/1"])) == {"good": 3, "!": 1}
