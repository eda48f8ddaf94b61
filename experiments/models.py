"""Making a run's answers: by training a model, from the built-in one, or by pooling other runs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import moodring
from experiments.run import SEED, Answers, Parts, Result, Run, columns, label_numbers, sample
from moodring.training.calibration import calibrated, with_offsets, with_temperature

_LEAST_PROBABILITY = 1e-12


def trained(run: Run, parts: Parts, settings: Mapping[str, Any]) -> tuple[Answers, Result]:
    """With a paper's preset the model is not calibrated, since the papers' were not."""
    model = moodring.train(
        *columns(sample(parts["train"], run.sample)),
        family=run.family,
        preset=run.preset,
        seed=SEED,
        validation=columns(parts["validation"]),
        calibrate=run.preset is None,
        **settings,
    )
    about = {name: model.about[name] for name in ("texts", "settings", "curve")}
    return answers_of(model, model.task(), parts), about


def built_in(parts: Parts) -> tuple[Answers, Result]:
    """Its sentiment, choosing only among the labels of the validation part."""
    labels = sorted(set(columns(parts["validation"])[1]))
    return answers_of(moodring.load(), moodring.Task("sentiment", tuple(labels)), parts), {}


def answers_of(model: moodring.Model, task: moodring.Task, parts: Parts) -> Answers:
    """A text that gets no answer has NaN for its scores."""
    scores = {}
    for name in parts.keys() - {"train"}:
        table = model.predict(columns(parts[name])[0], [task.name], scores=True, check_language=False)
        found = np.column_stack([table[task.score_column(label)].to_numpy() for label in task.labels])
        scores[name] = log_softmax(np.log(np.maximum(found, _LEAST_PROBABILITY)), axis=1)
    return Answers(list(task.labels), scores, np.array(task.decisions))


def pooled(members: Sequence[Answers], parts: Parts, equal: bool = True) -> tuple[Answers, Result]:
    """A mean of log-probabilities, calibrated and, unless `equal`, weighted on the validation part."""
    labels = sorted(members[0].labels)
    stacks = {
        name: np.stack([each.scores[name][:, np.argsort(each.labels)] for each in members], axis=-1)
        for name in members[0].scores
    }  # [texts, labels, members]
    answered = ~np.isnan(stacks["validation"]).any(axis=(1, 2))
    known = stacks["validation"][answered].astype(float)
    targets = label_numbers(parts["validation"], labels)[answered]
    weights = np.full(len(members), 1 / len(members)) if equal else _likeliest_weights(known, targets)
    task = with_temperature(moodring.Task("label", tuple(labels)), known @ weights, targets, biases=True)
    task = with_offsets(task, known @ weights, targets)
    scores = {name: log_softmax(calibrated(task, stack @ weights), axis=1) for name, stack in stacks.items()}
    return Answers(labels, scores, np.array(task.decisions)), {"weights": weights.tolist()}


def _likeliest_weights(stack: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Fitted beside a bias for each label, since class weights shift a member's scores."""
    texts, labels, members = stack.shape

    def loss(values: np.ndarray) -> float:
        logs = log_softmax(stack @ values[:members] + values[members:], axis=1)
        return -logs[np.arange(texts), targets].mean()

    start = np.append(np.full(members, 1 / members), np.zeros(labels))
    return minimize(loss, start, method="L-BFGS-B", tol=1e-6).x[:members]
