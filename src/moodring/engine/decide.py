"""From logits to calibrated probabilities, and from those to one label for each task.

Each task's labels are padded to a multiple of `LANES`.
"""

import numpy as np

from moodring.compiled.jit import direct, int64, kernel, step
from moodring.compiled.lanes import (
    fill,
    first,
    highest,
    item,
    load,
    maximum,
    multiply_add,
    positions,
    store,
    total,
    where,
)
from moodring.engine.exponential import LANES, exp, sigmoid

SINGLE, MULTI, GRADED = range(3)
SCALE, BIAS, DECISION = range(3)  # the rows of `rules`; a decision is a label's offset or its threshold
UNKEPT = -1  # in place of a task's column in `scores`, where only its answer is wanted
IMPOSSIBLE = -1e30  # the bias of a padding lane


@step
def _rule(rules: np.ndarray, which: int, column: int) -> np.ndarray:
    return load(rules, which * rules.shape[1] + column, LANES)


@step
def _calibrated(logits: np.ndarray, source: int, rules: np.ndarray, column: int) -> np.ndarray:
    scales, biases = _rule(rules, int64(SCALE), column), _rule(rules, int64(BIAS), column)
    return multiply_add(load(logits, source, LANES), scales, biases)


@step
def _one_holds(
    logits: np.ndarray,
    source: int,
    rules: np.ndarray,
    column: int,
    labels: int,
    scores: np.ndarray,
    target: int,
) -> tuple[int, float]:
    top = best = fill(np.float32(-np.inf), LANES)
    for lane in range(0, labels, LANES):
        values = _calibrated(logits, source + lane, rules, column + lane)
        top, best = (
            maximum(top, values),
            maximum(best, values + _rule(rules, int64(DECISION), column + lane)),
        )
    ceiling, winner, chosen = highest(top), highest(best), labels - 1
    summed = fill(np.float32(0), LANES)
    for lane in range(0, labels, LANES):
        values = _calibrated(logits, source + lane, rules, column + lane)
        found = first(values + _rule(rules, int64(DECISION), column + lane) == winner)
        chosen = min(chosen, lane + found + labels * (found == LANES))
        powers = exp(values - ceiling)
        if target != UNKEPT:
            store(scores, target + lane, powers)
        summed = summed + powers
    divisor = total(summed)
    if target == UNKEPT:
        lane = chosen - chosen % LANES
        own = _calibrated(logits, source + lane, rules, column + lane)
        return chosen, highest(where(positions(LANES) == chosen - lane, exp(own - ceiling) / divisor, 0))
    for lane in range(0, labels, LANES):
        store(scores, target + lane, load(scores, target + lane, LANES) / divisor)
    return chosen, item(scores, target + chosen)


@step
def _sigmoids(
    logits: np.ndarray,
    source: int,
    rules: np.ndarray,
    column: int,
    labels: int,
    scores: np.ndarray,
    target: int,
) -> float:
    """Write each label's own probability, and return the highest."""
    top = fill(np.float32(0), LANES)
    for lane in range(0, labels, LANES):
        chances = sigmoid(_calibrated(logits, source + lane, rules, column + lane))
        store(scores, target + lane, chances)
        top = maximum(top, chances)
    return highest(top)


@step
def _best_holding(
    rules: np.ndarray, column: int, labels: int, graded: bool, scores: np.ndarray, target: int
) -> tuple[int, np.float32]:
    """The most probable label that holds or, if they are graded, the last. `labels` stands for none."""
    chosen, confidence = labels, np.float32(-1)
    for label in range(labels):
        score = item(scores, target + label)
        wins = (score >= item(rules, DECISION * rules.shape[1] + column + label)) & (
            graded | (score > confidence)
        )
        chosen, confidence = (label if wins else chosen), (score if wins else confidence)
    return chosen, confidence


@direct
@kernel
def decide(
    logits: np.ndarray,
    tasks: np.ndarray,
    rules: np.ndarray,
    scores: np.ndarray,
    choices: np.ndarray,
    confidences: np.ndarray,
) -> None:
    """A row of `tasks` is a kind, a first logit, a first column of `rules`, a size, and one of `scores`."""
    for row in range(len(logits)):  # a chunk's logits are more than the cache holds, so they are read once
        for task in range(len(tasks)):
            kind, offset, column, labels = tasks[task, 0], tasks[task, 1], tasks[task, 2], tasks[task, 3]
            place = tasks[task, 4]
            source = row * logits.shape[1] + offset
            target = UNKEPT if place == UNKEPT else row * scores.shape[1] + place
            if kind == SINGLE:
                chosen, confidence = _one_holds(logits, source, rules, column, labels, scores, target)
            else:
                top = _sigmoids(logits, source, rules, column, labels, scores, target)
                if kind == GRADED:  # every label implies the first
                    scores[row, place] = top
                chosen, confidence = _best_holding(rules, column, labels, kind == GRADED, scores, target)
                confidence = confidence if chosen < labels else np.float32(1) - top
            choices[task, row], confidences[task, row] = chosen, confidence
