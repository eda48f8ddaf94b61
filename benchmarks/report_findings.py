"""The report's topics and its "Answer first" against people's labels. Writes the tables of docs/report.md."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.optimize import linear_sum_assignment

import moodring
from benchmarks.tables import filled, table
from moodring import datasets
from moodring.datasets import store
from moodring.report.topics.sorters import is_vague

PAGE = Path(__file__).parents[1] / "docs" / "report.md"
DOMAINS = ("coursera", "food", "hotel", "laptop", "phone", "restaurant")
REASONS, LEAST_F1, DRAWS, FIRST = 5, 0.3, 3, 50
_FAULTED = re.compile(r"'([^']+)', 'neg", re.IGNORECASE)
_NEEDY = """transaction_charged_twice card_payment_not_recognised cash_withdrawal_not_recognised
    direct_debit_payment_not_recognised extra_charge_on_statement Refund_not_showing_up compromised_card
    wrong_amount_of_cash_received lost_or_stolen_card card_swallowed pin_blocked""".split()

Labelled = list[tuple[str, set[str]]]


def reviews(domain: str) -> Labelled:
    """Each sentence with what it faults, without the attribute: "rooms" for "rooms cleanliness"."""
    lines = (line.partition("####") for line in store.lines(f"m-absa/{domain}/en/test.txt"))
    return [
        (text, {re.split("#" if "#" in name else " ", name)[0] for name in _FAULTED.findall(aspects)})
        for text, _, aspects in lines
    ]


def questions(seed: int) -> Labelled:
    """All the questions of a few intents, and as many of the others."""
    rng, examples = random.Random(seed), list(datasets.load("banking77", "test"))
    main = rng.sample(sorted({example.labels[0] for example in examples}), REASONS)
    own = [(example.text, set(example.labels)) for example in examples if example.labels[0] in main]
    others = [(example.text, set()) for example in examples if example.labels[0] not in main]
    return own + rng.sample(others, len(own))


def named(labelled: Labelled) -> list[str]:
    """The topics that match a main reason, among the messages that have any reason or are called negative."""
    report = moodring.build_report(pa.table({"text": [text for text, _ in labelled]}))
    rows = zip(labelled, report.messages().to_pylist(), strict=True)
    pairs = [(own, row["topics"]) for (_, own), row in rows if own or row["sentiment"] == "negative"]
    counts = Counter(reason for own, _ in pairs for reason in sorted(own))
    reasons, topics = (
        [name for name, _ in counts.most_common(REASONS)],
        [t.name for t in report.figures.topics if not is_vague(t.name)],
    )
    gold = np.array([[reason in own for own, _ in pairs] for reason in reasons], int)
    found = np.array([[topic in own for _, own in pairs] for topic in topics], int)
    f1 = 2 * gold @ found.T / (gold.sum(axis=1)[:, None] + found.sum(axis=1))
    matches = zip(*linear_sum_assignment(f1 * (f1 >= LEAST_F1), maximize=True), strict=True)
    return [topics[topic] for reason, topic in matches if f1[reason, topic] >= LEAST_F1]


def topic_rows() -> Iterator[tuple[str, int, int, str]]:
    sets = {f"M-ABSA {domain}": reviews(domain) for domain in DOMAINS}
    for name, labelled in (sets | {f"Banking77, draw {n + 1}": questions(n) for n in range(DRAWS)}).items():
        topics = named(labelled)
        yield name, len(labelled), len(topics), "; ".join(topics)


def need_rows() -> Iterator[tuple[str, int]]:
    examples = list(datasets.load("banking77", "test"))
    report = moodring.build_report(pa.table({"text": [example.text for example in examples]}))
    needy = np.array([example.labels[0] in _NEEDY for example in examples])
    yield "Answer first", int(needy[[quote.row - 1 for quote in report.figures.answer_first[:FIRST]]].sum())
    yield "Most negative", int(needy[np.argsort(report.messages()["polarity"].to_numpy())[:FIRST]].sum())
    yield "By chance", round(FIRST * needy.mean())


if __name__ == "__main__":
    tables = {
        "topics": table(
            ("Messages", "Number", f"Reasons named, of {REASONS}", "By the topics"), topic_rows()
        ),
        "needs": table(("Order", f"Of {FIRST}"), need_rows()),
    }
    print(*tables.values(), sep="\n\n")
    PAGE.write_text(filled(PAGE.read_text("utf-8"), tables), "utf-8")
