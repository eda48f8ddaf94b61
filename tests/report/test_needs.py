"""Which complaints come first."""

import numpy as np
import pyarrow as pa
import pytest

from moodring.report.needs import need_names, weigh_needs


def needs_of(text, polarity=-0.5):
    scores, kinds = weigh_needs(pa.array([text]), np.array([polarity]))
    return need_names(int(kinds[0]), scores[0])


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("We're STUCK in Lyon with no train until Monday", ["stranded"]),
        ("the charger caught fire last night", ["unsafe"]),
        ("you’ve billed my card twice", ["money taken"]),
        ("Third email, and I still havent had my refund", ["money taken", "asking again"]),
        ("you useless idiots, worst company ever", []),
        ("I'm stuck with this ugly colour", []),
        ("what is the refund policy", []),
    ],
)
def test_need_is_named(text, needs):
    assert needs_of(text) == needs


@pytest.mark.parametrize("polarity", [0.95, np.nan])
def test_thanks_and_unjudged_messages_have_no_need(polarity):
    assert needs_of("I was stranded, and you got me home", polarity) == []


def test_need_outranks_rudeness_and_its_words_are_highlighted(report_of):
    texts = [
        "negative negative attack",
        "negative, still no reply",
        "my baby and I are stranded",
        "x " * 900 + "I was charged twice",
    ]
    first, *rest = report_of(text=texts).figures.answer_first
    assert (first.row, {quote.row for quote in rest}) == (3, {2, 4})
    assert {quote.text[slice(*quote.highlights[0])] for quote in (first, *rest)} == {
        "stranded",
        "still no",
        "was charged",
    }
