"""SemEval-2018 Task 2 under each protocol, and how answers to it are scored."""

from functools import cache, partial
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from experiments.models import pooled
from experiments.run import QUICK_TEXTS, SEED, Answers, Data, Parts, Result, label_numbers, sample
from experiments.scoring import choices, summary
from moodring import datasets
from moodring.atomic import replacing
from moodring.datasets import store
from moodring.datasets.emoji import without_leak
from moodring.families.words import words
from moodring.metrics.scores import Outcomes, per_label

CLEAN, PUBLISHED = "clean", "published"
LEAK_WORD = "vsixteen"  # stands for U+FE0F, which the `fast` tokeniser would drop
_LEAKED_LABELS = ("❤", "☀")
_SETS = {"us": "semeval2018-emoji", "es": "semeval2018-emoji/es"}
_VALIDATION_TEXTS = {"us": 10_000, "es": 2000}


def task(language: str, protocol: str, quick: bool) -> Data:
    return Data(
        f"{_SETS[language]}, {protocol}",
        partial(parts, language, protocol, quick),
        partial(_measure, language, protocol),
    )


@cache
def parts(language: str, protocol: str, quick: bool) -> Parts:
    """The trial set lost most of its leak, unlike the training and test sets.

    So none of it is validation data, and as published its tweets with the leaked labels are left out.
    """
    train, test, trial = _read(language)
    validation = sample([each for each in train if each.text not in trial], _VALIDATION_TEXTS[language])
    left_out = {each.text for each in validation}
    if protocol == PUBLISHED:
        left_out |= {each.text for each in train if each.text in trial and each.labels[0] in _LEAKED_LABELS}
    found = {"train": [each for each in train if each.text not in left_out], "validation": validation}
    respell = without_leak if protocol == CLEAN else with_leak_as_a_word
    return {
        name: [
            each._replace(text=respell(each.text)) for each in sample(part, QUICK_TEXTS if quick else None)
        ]
        for name, part in (found | {"test": test}).items()
    }


def with_leak_as_a_word(text: str) -> str:
    return text.replace("\ufe0f", f" {LEAK_WORD} ").strip()


@cache
def _read(language: str) -> tuple[list[datasets.Example], list[datasets.Example], set[str]]:
    train, test = (datasets.load(_SETS[language], split, "published") for split in ("train", "test"))
    trial = store.lines("semeval2018-emoji/trial_semeval2018task2.zip", f"{language}_trial.text")
    return train, test, set(trial)


def word2vec(quick: bool, work: Path) -> Path:
    """Skip-gram vectors from the clean English training tweets, to stand in for GloVe."""
    path = work / "word2vec.bin"
    if not path.exists():
        texts = [words(example.text) for example in parts("us", CLEAN, quick)["train"]]
        learned = Word2Vec(
            texts, vector_size=100, sg=1, window=7, sample=1e-4, min_count=3, epochs=12, seed=SEED, workers=1
        ).wv
        learned.vectors -= learned.vectors.mean(axis=0)
        with replacing(path) as temporary:
            learned.save_word2vec_format(str(temporary), binary=True)
    return path


def _measure(language: str, protocol: str, parts: Parts, answers: Answers) -> Result:
    result, labels = _summaries(parts, answers), answers.labels
    gold, chosen = label_numbers(parts["test"], labels), choices(answers, "test")
    confusion = np.zeros((len(labels), len(labels) + 1), int)  # the last column is no answer
    np.add.at(confusion, (gold, chosen), 1)
    result |= {
        "calibrated": _summaries(parts, pooled([answers], parts)[0]),
        "labels": labels,
        "label_f1": per_label(Outcomes.of_choices(gold, chosen, len(labels)))["f1"].tolist(),
        "confusion": confusion.tolist(),
    }
    if protocol == PUBLISHED:
        official = [float(entry["F1"]) for entry in store.records(f"semeval2018-emoji/{language}.tsv", "\t")]
        result["rank"] = 1 + sum(f1 > 100 * result["test"]["f1"] for f1 in official)
    return result


def _summaries(parts: Parts, answers: Answers) -> Result:
    return {
        name: summary(label_numbers(parts[name], answers.labels), choices(answers, name), len(answers.labels))
        for name in ("validation", "test")
    }
