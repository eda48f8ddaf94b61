"""The last stage: fit the blend and the gate to a default model, on texts that neither model learned."""

import warnings
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from moodring.families.careful.disguises import undisguised
from moodring.families.careful.gate import Gate, features
from moodring.families.careful.scorer import Blend, CarefulScorer
from moodring.model.file import write_file
from moodring.model.model import Model
from moodring.model.plan import Plan
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.training.calibration import calibrated
from moodring.training.distillation.cache import fingerprint
from recipes.careful import settings, teacher
from recipes.careful.examples import OUTPUTS, TASKS, columns, labelled_examples, targets

_ORDINARY_TWEETS = "semeval-sentiment"
_PULL = 1e-3  # of the blend's numbers towards zero, for a label that validation hardly has


@dataclass(frozen=True)
class Validation:
    texts: list[str]
    sets: np.ndarray  # [texts]: each one's name
    targets: np.ndarray  # [texts, OUTPUTS], with NaN for not known


def validation(work: Path) -> Validation:
    random, texts, sets, parts = np.random.default_rng(settings.SEED), [], [], []
    for name, most in settings.VALIDATION.items():
        labelled = labelled_examples(work, name, "validation", random)
        first = next(iter(labelled.values()))
        rows = random.permutation(len(first))[:most]
        part = np.full((len(rows), len(OUTPUTS)), np.nan)
        for task, examples in labelled.items():
            if examples is first or task.name != "emotion":  # a mood only ever rules emotions out
                part[:, columns(task)] = targets([examples[row] for row in rows], task)
        texts, sets, parts = (
            texts + [first[row].text for row in rows],
            sets + [name] * len(rows),
            [*parts, part],
        )
    return Validation(texts, np.array(sets), np.vstack(parts))


def build(work: Path, default: Model, target: Path) -> None:
    """Write all of the careful model but its default network."""
    held_out, every = (
        validation(work),
        [(task.name, label) for task in default.tasks.values() for label in task.labels],
    )
    texts, shared = Texts.from_strings(held_out.texts), np.array([every.index(output) for output in OUTPUTS])
    fast = default.scorer.logits(texts, len(every))
    large = teacher.logits(work, undisguised(held_out.texts, default.scorer.vocabulary))
    tasks = [default.tasks[name] for name in TASKS]
    fitted = [_blend(task, fast[:, shared], large, held_out) for task in tasks]
    blend = Blend(shared, *np.hstack(fitted).astype(np.float32))
    blended = fast.copy()
    blended[:, shared] = blend(fast[:, shared], large)
    changes = _changes(default, fast, blended)
    gate = _gate(fast[:, shared], np.diff(texts.offsets), changes, held_out.sets == _ORDINARY_TWEETS)
    parts, tensors = CarefulScorer(
        default.scorer, teacher.large_model(work), blend, gate, tuple(TASKS)
    ).parts()
    write_file(target, {"tasks": [], "settings": parts, "default": digest(default)}, tensors)


def digest(default: Model) -> str:
    """Tells which default model a blend and a gate were fitted to."""
    return fingerprint([asdict(task) for task in default.tasks.values()], default.scorer.export()[1])


def _blend(task: Task, fast: np.ndarray, large: np.ndarray, held_out: Validation) -> np.ndarray:
    """The fields of `Blend`, by maximum likelihood under the default's own calibration of the task."""
    truth = held_out.targets[:, columns(task)]
    rows = ~np.isnan(truth).all(axis=1)
    truth, fast, large = truth[rows], fast[rows][:, columns(task)], large[rows][:, columns(task)]
    known, truth = ~np.isnan(truth), np.nan_to_num(truth)
    # Users' messages come in no fixed mix of moods, so each mood of each set weighs the same.
    groups = np.unique(held_out.sets[rows], return_inverse=True)[1] * len(task.labels) + truth.argmax(axis=1)
    weights = 1 / np.bincount(groups)[groups] / len(np.unique(groups))
    scales = np.array(task.scales)

    def fields(values: np.ndarray) -> np.ndarray:
        """Two weights that the labels share, then each label's changes to them and its bias."""
        fast_changes, large_changes, biases = values[2:].reshape(3, -1)
        own = task.multi_label  # in a softmax, the labels' logits must stay on one scale
        return np.array(
            [values[0] + own * fast_changes, (values[1] + own * large_changes) / scales, biases / scales]
        )

    def loss(values: np.ndarray) -> float:
        odds = calibrated(task, Blend(None, *fields(values))(fast, large))
        if task.multi_label:
            misfit = (np.logaddexp(0, odds) - truth * odds)[known].sum() / len(odds)
        else:
            misfit = -weights @ (truth * log_softmax(odds, axis=1)).sum(axis=1)
        return float(misfit + _PULL * values @ values)

    return fields(minimize(loss, np.array([0.3, 0.7, *np.zeros(3 * len(scales))]), method="L-BFGS-B").x)


def _changes(default: Model, fast: np.ndarray, blended: np.ndarray) -> np.ndarray:
    """From 0 to 1, how much asking changes each text's answers."""
    plan = Plan(default.tasks, list(settings.CHANGE_WEIGHTS))
    changed = plan.decide(fast).choices != plan.decide(blended).choices
    return (changed.T * list(settings.CHANGE_WEIGHTS.values())).max(axis=1)


def _gate(logits: np.ndarray, sizes: np.ndarray, changes: np.ndarray, ordinary: np.ndarray) -> Gate:
    network = MLPClassifier(
        (settings.GATE_HIDDEN,), alpha=settings.GATE_DECAY, max_iter=100, random_state=settings.SEED
    )
    # Each text comes twice, as changed and as not, to give it a target between the two.
    inputs, classes = np.tile(features(logits, sizes), (2, 1)), np.repeat([1, 0], len(sizes))
    # Stopping early keeps it from learning these very texts.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(inputs, classes, sample_weight=np.concatenate([changes, 1 - changes]) + 1e-3)
    (hidden, output), (hidden_biases, output_bias) = network.coefs_, network.intercepts_
    gate = Gate(hidden, hidden_biases, output[:, 0], output_bias, np.zeros(1))
    least = np.quantile(gate.worth(logits[ordinary], sizes[ordinary]), 1 - settings.ASKED_SHARE)
    return gate._replace(threshold=np.array([least]))
