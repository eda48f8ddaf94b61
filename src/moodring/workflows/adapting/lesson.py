"""Learning corrections as broadly as unrelated text allows, and measuring how that went."""

from itertools import pairwise
from typing import Any

import numpy as np

from moodring.families.fast.adaptation.corrections import Corrections, features
from moodring.families.fast.adaptation.word_lists import CERTAIN
from moodring.metrics.scores import Outcomes, overall
from moodring.model.model import Model
from moodring.model.plan import Plan
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import encode, pick
from moodring.workflows.adapting import samples
from moodring.workflows.adapting.fit import Breadth, Features, fit, keys_of
from moodring.workflows.adapting.fixes import Fixes
from moodring.workflows.adapting.layers import adaptation_of, columns_of, fast_part, logits_of
from moodring.workflows.adapting.words import is_excused

# The first that changes few enough unrelated answers is taken.
_BREADTHS = (
    Breadth(margin=1.0, rarity_power=2.0, pair_freedom=0.6, anchor_slack=10.0),
    Breadth(margin=1.0, rarity_power=2.0, pair_freedom=0.7, anchor_slack=0.7),
    Breadth(margin=0.6, rarity_power=2.5, pair_freedom=1.0, anchor_slack=0.7),
    Breadth(margin=0.3, rarity_power=4.0, pair_freedom=1.0, anchor_slack=0.7),
    Breadth(margin=0.2, rarity_power=6.0, pair_freedom=1.5, anchor_slack=0.3),
)
_MOST_CHANGED = 0.022  # real messages leave more doubt than these, so more of their answers change
_FOLDS, _FEWEST_TO_HOLD_OUT = 4, 20


class Lesson:
    def __init__(self, model: Model, fixes: Fixes, unrelated_logits: np.ndarray) -> None:
        self._model, self._fixes, self._unrelated_logits = model, fixes, unrelated_logits
        self._vocabulary, self._columns = fast_part(model).vocabulary, columns_of(model, fixes.task.name)
        self._tokens, self._logits = encode(self._vocabulary, fixes.texts), logits_of(model, fixes.texts)
        self._features = _features(self._tokens)
        self._anchors = _features(encode(self._vocabulary, samples.anchors()))
        self._plan = Plan(model.tasks, [fixes.task.name])
        self.unrelated = encode(self._vocabulary, samples.unrelated())

    def learn(self) -> tuple[Corrections, np.ndarray, dict[str, Any]]:
        """The corrections, which texts they put right, and the figures."""
        every = np.arange(len(self._logits))
        for breadth in _BREADTHS:
            corrections = self._fit(every, breadth)
            if self._changed(corrections) <= _MOST_CHANGED:
                break
        learned = self._right(_corrected(corrections, self._tokens, self._logits))
        figures = {
            "task": self._fixes.task.name,
            "texts": len(every),
            "right_before": int(self._right(self._logits).sum()),
            "right_after": int(learned.sum()),
            "held_out": self._held_out(breadth) if len(every) >= _FEWEST_TO_HOLD_OUT else None,
        }
        return corrections, learned, figures

    def _fit(self, rows: np.ndarray, breadth: Breadth) -> Corrections:
        logits, texts = self._logits[:, self._columns], [self._features[row] for row in rows]
        low, high = self._fixes.bounds(logits, breadth.margin)
        listed = logits > CERTAIN / 2  # a blocked word has settled these
        bounds = low[rows], np.where(listed, np.inf, high)[rows]
        keys = keys_of(texts)
        keys = keys[~is_excused(keys, self._columns, adaptation_of(self._model).words).any(axis=1)]
        weights = np.zeros((0, len(self._columns)))
        if len(keys):
            weights = fit(keys, texts, bounds, self._anchors, breadth)
        used, moved = weights.any(axis=1), weights.any(axis=0)
        return Corrections(len(self._vocabulary), keys[used], self._columns[moved], weights[used][:, moved])

    def _changed(self, corrections: Corrections) -> float:
        logits = self._unrelated_logits, _corrected(corrections, self.unrelated, self._unrelated_logits)
        return float(np.not_equal(*(self._plan.decide(each).choices for each in logits)).mean())

    def _right(self, logits: np.ndarray) -> np.ndarray:
        low, high = self._fixes.bounds(logits[:, self._columns], 0)
        return np.asarray(((low <= 0) & (high > 0)).all(axis=1))

    def _held_out(self, breadth: Breadth) -> dict[str, float]:
        """Macro-F1 without corrections, and with each text corrected by weights that never saw it."""
        folds = np.random.default_rng(0).permutation(len(self._logits)) % _FOLDS
        logits = self._logits.copy()
        for fold in range(_FOLDS):
            held, rest = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
            logits[held] = _corrected(self._fit(rest, breadth), pick(self._tokens, held), logits[held])
        return {"f1_before": self._f1(self._logits), "f1_after": self._f1(logits)}

    def _f1(self, logits: np.ndarray) -> float:
        task, named, made = self._fixes.task, self._fixes.named, self._plan.decide(logits)
        if self._fixes.several and task.multi_label and (occurring := named.any(axis=0)).any():
            holding = task.holding(made.scores[:, self._plan.columns[0]])
            return float(overall(Outcomes.of_sets(named[:, occurring], holding[:, occurring]))["f1"])
        gold = np.where(named.any(axis=1), named.argmax(axis=1), len(task.labels))
        return float(overall(Outcomes.of_choices(gold, made.choices[0], len(task.labels) + 1))["f1"])


def _features(tokens: Tokens) -> list[Features]:
    return [features(tokens.ids[start:end]) for start, end in pairwise(tokens.bounds)]


def _corrected(corrections: Corrections, tokens: Tokens, logits: np.ndarray) -> np.ndarray:
    corrected = logits.copy()
    corrections.add(tokens, corrected)
    return corrected
