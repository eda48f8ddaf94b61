"""How the model does on model-written messages of the kinds that small models get wrong."""

import numpy as np
from sklearn.metrics import f1_score

import moodring
from benchmarks.careful.accuracy import area, share_right
from benchmarks.fairness import answers
from benchmarks.tables import table
from recipes import messages


def by_kind(model: moodring.Model, split: str) -> str:
    lines = messages.lines(split)
    kinds = {"all": lines} | {kind: [line for line in lines if line.kind == kind] for kind, *_ in lines}
    rows = [(kind.replace("-", " "), len(own), share_right(own, model)) for kind, own in kinds.items()]
    disguised = [line.text for line in kinds["evasion"] if line.abuse in "oah"]
    rows.append(("evasion, flagged in any way", len(disguised), (answers(model, disguised) != "none").mean()))
    return table(("Kind", "Texts", "Right"), rows)


def harm(model: moodring.Model, split: str) -> str:
    rows, examples = [], messages.examples(split, np.random.default_rng(0))["harm"]
    given = [model.predict_one(each.text, "harm", check_language=False)["harm"].labels for each in examples]
    for label in model.tasks["harm"].labels:
        pairs = zip(examples, given, strict=True)
        truth, found = np.array(
            [(label in a.labels, label in b) for a, b in pairs if label not in a.unknown]
        ).T
        ranking = f"{area(examples, 'harm', label, model):.3f}"
        rows.append((f"`{label}`", int(truth.sum()), ranking, f1_score(truth, found)))
    return table(("`harm`", "Texts that have it", "ROC AUC", "F1"), rows)
