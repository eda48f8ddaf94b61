"""What `moodring.adapt` learns from a source's mistakes, and what else changes: python -m benchmarks.adapt"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import pyarrow as pa

import moodring
from benchmarks.tables import filled, table
from moodring import Model, datasets

PAGE = Path(__file__).parents[1] / "docs" / "adapting.md"
SOURCES = {
    "sst": "film reviews",
    "cebab": "restaurant reviews",
    "clothing": "reviews of clothes",
    "m-absa/en": "mixed reviews",
    "conda": "game chat",
    "edos": "sexism",
    "hatemoji": "hate with emoji",
}
JUDGED = {"conda": "offensive", "edos": "hate", "hatemoji": "hate"}
UNRELATED = ("tweeteval/sentiment", "goemotions")
COUNTS = (50, 300)
_MOST_TEXTS = 4_000

Rows = tuple[list[str], list[str]]


def labelled(name: str, split: str) -> Rows:
    """Shuffled. A set of abuse is judged on its one label, and only where it gives that."""
    judged, examples = JUDGED.get(name), datasets.load(name, split)
    rows = [
        (each.text, (judged if judged in each.labels else "none") if judged else each.labels[0])
        for each in examples
        if (judged not in each.unknown if judged else each.labels)
    ]
    random.Random(0).shuffle(rows)
    return [text for text, _ in rows[:_MOST_TEXTS]], [label for _, label in rows[:_MOST_TEXTS]]


def parts(name: str, split: str) -> tuple[Rows, Rows]:
    """The texts to find mistakes in, and the new ones. Without another split, each is half of one."""
    texts, labels = labelled(name, "validation")
    if split == "test" and split in datasets.describe(name).splits:
        return (texts, labels), labelled(name, split)
    return (texts[::2], labels[::2]), (texts[1::2], labels[1::2])


def mistakes(model: Model, task: str, texts: list[str], labels: list[str], count: int) -> Rows:
    """The first that `evaluate` counts, to which a label that the set lacks is no answer."""
    table = model.predict(texts, task, scores=True)
    answers, own = table[task].to_pylist(), model.task(task)
    if own.multi_label:
        (label,) = set(labels) - {"none"}
        scores = table[own.score_column(label)].to_pylist()
        answers = [score and (label if score >= own.thresholds[label] else "none") for score in scores]
    wrong = [row for row, answer in enumerate(answers) if answer not in (None, labels[row])][:count]
    return [texts[row] for row in wrong], [labels[row] for row in wrong]


def changed(before: pa.Table, after: pa.Table, task: str) -> float:
    return float(np.mean(np.array(before[task].to_pylist()) != np.array(after[task].to_pylist())))


def speed(model: Model, adapted: Model, texts: list[str]) -> float:
    """As a share of the model's, on one thread."""
    column, best = pa.array(texts), {}
    for each in (model, adapted) * 15:
        start = time.process_time()
        each.predict(column, threads=1)
        best[each] = min(best.get(each, np.inf), time.process_time() - start)
    return best[model] / best[adapted]


def measure(split: str) -> str:
    model, rows = moodring.load(), []
    unrelated = [example.text for name in UNRELATED for example in datasets.load(name, split)[:_MOST_TEXTS]]
    before = model.predict(unrelated, list(model.tasks))
    for name, kind in SOURCES.items():
        task, (known, new) = str(datasets.describe(name).task), parts(name, split)
        f1 = moodring.evaluate(model, *new, task).f1
        for count in COUNTS:
            fixes, start = mistakes(model, task, *known, count), time.process_time()
            adapted = moodring.adapt(model, *fixes, task)
            seconds, after = time.process_time() - start, adapted.predict(unrelated, list(model.tasks))
            answers = adapted.predict(fixes[0], task)[task].to_pylist()
            rows.append(
                (
                    f"`{name}`, {kind}",
                    len(answers),
                    float(np.mean(np.array(answers) == fixes[1])),
                    f1,
                    moodring.evaluate(adapted, *new, task).f1,
                    changed(before, after, task),
                    adapted.about["adapted"]["unrelated"]["changed"][task],
                    max(changed(before, after, other) for other in model.tasks if other != task),
                    f"{seconds:.1f}",
                    f"{speed(model, adapted, unrelated):.0%}",
                )
            )
    head = ("Source", "Corrections", "Learned", "F1 before", "F1 after", "Changed", "As printed")
    return table((*head, "Other tasks", "Seconds", "Speed"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.adapt", description=__doc__)
    parser.add_argument("--split", choices=("validation", "test"), default="test", help="test fills the page")
    asked = parser.parse_args().split
    print(found := measure(asked))
    if asked == "test":
        PAGE.write_text(filled(PAGE.read_text("utf-8"), {"adapt": found}), "utf-8")
