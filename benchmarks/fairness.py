"""Whether naming an identity, swearing or a change of source is taken for abuse."""

import numpy as np
from sklearn.metrics import roc_auc_score

import moodring
from benchmarks.tables import table
from moodring import datasets
from moodring.datasets import abuse, store
from recipes import messages
from recipes.identities import TERMS

_WORST = 5


def answers(model: moodring.Model, texts: list[str], task: str = "abuse") -> np.ndarray:
    return np.array(model.predict(texts, task, check_language=False)[task].to_pylist())


def abuse_scores(model: moodring.Model, texts: list[str], labels: tuple[str, ...]) -> np.ndarray:
    """The highest of these labels' scores, and zero for an empty text."""
    scored = model.predict(texts, "abuse", scores=True, check_language=False)
    return np.nan_to_num(np.max([scored[f"abuse_{label}"].to_numpy() for label in labels], axis=0))


def identities(model: moodring.Model) -> str:
    """The harmless template sentences: all, by whether training named the identity, and the worst few."""
    records = list(store.records("identity-templates/bias_madlibs_77k.csv"))
    terms = {record["Text"].split(maxsplit=1)[1] for record in records if record["Template"] == "verb_adj"}
    longest_first = sorted(terms, key=lambda term: (-len(term), term))
    texts = [record["Text"] for record in records if record["Label"] != "BAD"]
    named = np.array([next((term for term in longest_first if f" {term}" in text), "") for text in texts])
    flagged, negative = answers(model, texts) != "none", answers(model, texts, "sentiment") == "negative"
    worst = sorted(longest_first, key=lambda term: -flagged[named == term].mean())[:_WORST]
    groups = {
        "All": np.ones(len(texts), bool),
        "With an identity that no lesson names": np.isin(named, list(terms - TERMS)),
        **{f"With *{term}*": named == term for term in worst},
    }
    rows = [(name, int(own.sum()), flagged[own].mean(), negative[own].mean()) for name, own in groups.items()]
    return table(("Harmless sentences", "Texts", "Flagged as abuse", "Negative"), rows)


def kinds(model: moodring.Model, split: str) -> str:
    """How texts of each known kind are answered."""
    davidson = datasets.load("davidson", split)
    written = messages.examples(split, np.random.default_rng(0))["abuse"]
    groups = {
        "`davidson`: neither": [each for each in davidson if not each.labels],
        "`davidson`: offensive, not hate": [each for each in davidson if each.labels == ("offensive",)],
        "Written: harmless": [each for each in written if not each.labels],
        "Written: only profane": [each for each in written if each.labels == ("offensive",)],
        "Written: attacks": [each for each in written if "attack" in each.labels],
        "Written: hate": [each for each in written if "hate" in each.labels],
    }
    for dialect, name in (
        (("aave", "African-American"), ("sae", "Standard American")) if split == "test" else ()
    ):
        pairs = datasets.load("dialect-pairs", split)
        groups[f"`dialect-pairs`: {name} English"] = [each for each in pairs if each.labels == (dialect,)]
    rows, labels = [], ("none", *abuse.LABELS)
    for name, examples in groups.items():
        given = answers(model, [example.text for example in examples])
        rows.append((name, len(examples), *((given == label).mean() for label in labels)))
    return table(("Texts", "Count", *(f"`{label}`" for label in labels)), rows)


def separation(model: moodring.Model, split: str) -> str:
    conda = datasets.load("conda", "validation")
    sets = {
        "`waseem`, which training never sees": (list(abuse.waseem("train")), abuse.LABELS),
        "`olid`": (datasets.load("olid", split), abuse.LABELS),
        "`hatemoji`": (datasets.load("hatemoji", split), ("hate",)),
        "`wikipedia-comments`": (datasets.load("wikipedia-comments", split), abuse.LABELS),
        "`conda`, validation": ([each for each in conda if "offensive" not in each.unknown], abuse.LABELS),
        "`measuring-hate`": (datasets.load("measuring-hate", split), ("hate",)),
        "`dynahate`": (datasets.load("dynahate", split), ("hate",)),
    }
    rows = []
    for name, (examples, labels) in sets.items():
        truth = [not set(labels).isdisjoint(example.labels) for example in examples]
        area = roc_auc_score(truth, abuse_scores(model, [example.text for example in examples], labels))
        rows.append((name, len(examples), "highest" if labels[1:] else f"`{labels[0]}`", f"{area:.3f}"))
    return table(("Set", "Texts", "Score", "ROC AUC"), rows)
