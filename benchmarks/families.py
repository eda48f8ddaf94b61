"""What each family makes of labelled sets, beside a LinearSVC: `python -m benchmarks.families --help`.

Scores are on validation sets, to choose a design, or with `--split test` on test sets, to report.
The built-in encoder has seen the sentiment cases' training texts, which flatters `fast` there. It has seen
none of the other cases' labels.
"""

import argparse
import random
import resource
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import moodring
from benchmarks.topic_sets import Pairs, aspects, coded, intents
from moodring import datasets
from moodring.families import FAMILIES, trainer_class


class Case(NamedTuple):
    data: str | Callable[[str], Pairs]  # a data set's name, or what reads a split
    rows: int  # at most
    targets: dict[str, float]  # the least macro-F1 above the peer's
    each: int | None = None  # the most rows of a label


CASES = {
    "sentiment": Case(
        "tweet-sentiment-extraction",
        10_000,
        {"fast": 2, "svm": -7, "fasttext": -11, "cnn": -11, "bilstm": -11, "mlp": -22},
    ),
    "sentiment-200": Case("tweet-sentiment-extraction", 200, {"fast": 8}),
    "topics": Case("tweeteval/stance-topics", 10_000, {"fast": 1}),
    "irony": Case("tweeteval/irony", 10_000, {}),
    "stance": Case("tweeteval/stance", 10_000, {}),
    "spanish-emoji": Case("semeval2018-emoji/es", 10_000, {}),
    "reviews": Case("clothing", 10_000, {"fast": 2}),
    "laptops": Case(partial(aspects, "laptop"), 10_000, {"fast": 1}),
    "laptops-20": Case(partial(aspects, "laptop"), 10_000, {"fast": 4}, each=20),
    "restaurants-20": Case(partial(aspects, "restaurant"), 10_000, {"fast": 4}, each=20),
    "intents": Case(intents, 6000, {"fast": 1}),
    "codes": Case(coded, 5000, {}),
}
SPARE_ROWS = 4000  # stand in for a validation set where there is none
COSTS = (0.1, 0.3, 1)
MOST_LABELS_TO_SEARCH = 20  # with more, a search takes minutes, so the cost is the highest

Rows = tuple[Sequence[str], Sequence[Any]]


@cache
def shuffled(data: str | Callable[[str], Pairs]) -> list[tuple[str, Any]]:
    rows = data("train") if callable(data) else list(zip(*datasets.labelled(data), strict=True))
    random.Random(0).shuffle(rows)
    return rows


def parts(case: Case, split: str) -> tuple[Rows, Rows]:
    rows = shuffled(case.data)
    if case.data in (intents, coded) and split == "validation":
        held = columns(rows[-SPARE_ROWS:])
    elif callable(case.data):
        held = columns(case.data(split))
    elif split in datasets.describe(case.data).splits:
        held = datasets.labelled(case.data, split)
    else:
        held = columns(rows[-SPARE_ROWS:])
    if case.each:
        labels = dict.fromkeys(label for _, label in rows)
        rows = [row for label in labels for row in [row for row in rows if row[1] == label][: case.each]]
    return columns(rows[: case.rows]), held


def columns(rows: list[tuple[str, Any]]) -> Rows:
    return [text for text, _ in rows], [label for _, label in rows]


def timed(run: Callable[[], Any]) -> tuple[Any, float]:
    """In CPU time, over all threads, which a busy machine changes less than it does the clock's."""
    start = time.process_time()
    return run(), time.process_time() - start


def peer(texts: Sequence[str], labels: Sequence[Any]) -> Any:
    """Word 1-2-grams and character 2-5-grams, balanced classes, and the cost that cross-validates best."""
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    machine = LinearSVC(C=max(COSTS), class_weight="balanced", random_state=0)
    if len(set(labels)) <= MOST_LABELS_TO_SEARCH:
        machine = GridSearchCV(machine, {"C": COSTS}, scoring="f1_macro", cv=3)
    return make_pipeline(make_union(words, characters), machine).fit(texts, labels)


def accuracy(options: argparse.Namespace) -> None:
    print(
        "| Case | Rows | Family | Macro-F1 | Above the peer | Target | Training, CPU s |\n" + "|---" * 7 + "|"
    )
    for name in options.cases:
        case = CASES[name]
        train, (texts, labels) = parts(case, options.split)
        rival, seconds = timed(partial(peer, *train))
        bar = 100 * f1_score(labels, rival.predict(texts), average="macro")
        start = f"| {name} | {len(train[0]):,}"
        print(f"{start} | peer | {bar:.1f} | | | {seconds:.0f} |")
        for family in options.families:
            model, seconds = timed(
                partial(moodring.train, *train, family, seed=options.seed, **options.settings)
            )
            f1, least = 100 * moodring.evaluate(model, texts, labels).f1, case.targets.get(family)
            target = "" if least is None else f"{least:+}: {'met' if f1 - bar >= least else 'missed'}"
            print(f"{start} | {family} | {f1:.1f} | {f1 - bar:+.1f} | {target} | {seconds:.0f} |", flush=True)


def scale(options: argparse.Namespace) -> None:
    """The peak is the whole process's, so give one family at a time."""
    texts, labels = datasets.labelled("sentiment140")
    for family in options.families:
        model, seconds = timed(
            partial(moodring.train, texts, labels, family, seed=options.seed, **options.settings)
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts in kB
        f1 = 100 * model.about["validation"]["f1"]
        print(f"{family}: {len(texts):,} rows, {seconds:.0f} CPU s, peak {peak:.1f} GB, macro-F1 {f1:.1f}")


def main() -> None:
    measures = {measure.__name__: measure for measure in (accuracy, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=measures, default="accuracy")
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=list(CASES["sentiment"].targets))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--split", choices=("validation", "test"), default="validation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    options.settings = dict(setting.split("=", 1) for setting in options.set)
    for family in options.families:
        trainer_class(family)  # its imports are no part of training
    measures[options.measure](options)


if __name__ == "__main__":
    main()
