"""Any family as a scikit-learn classifier of texts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np

from moodring.errors import MoodringError, needs_extra
from moodring.files.wording import counted
from moodring.model.inputs import is_missing
from moodring.model.labels import fold
from moodring.model.model import Model
from moodring.training.train import Validation, train

with needs_extra("train"):
    from scipy.sparse import issparse
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets, is_multilabel
    from sklearn.utils.validation import check_is_fitted


class MoodringClassifier(ClassifierMixin, BaseEstimator):
    """`X` is one column of texts. `y` has a class for each or, for several labels, a row of 0 and 1.

    The arguments are those of `moodring.train`, so a family's settings are parameters too. A `random_state`
    takes the place of `seed`. `predict` gives the most probable class; with `favour_rare`, it adds the
    offsets that give rare classes their turn, as the library does.

    After `fit`, `model_` is the `Model`, and `class_prior_` is what a missing or blank text scores.
    """

    def __init__(
        self,
        family: str = "fast",
        *,
        task: str = "label",
        seed: int = 0,
        random_state: int | np.random.RandomState | None = None,
        preset: str | None = None,
        validation: Validation = None,
        calibrate: bool = True,
        favour_rare: bool = False,
        **settings: Any,
    ) -> None:
        self.family, self.task, self.preset = family, task, preset
        self.seed, self.random_state = seed, random_state
        self.validation, self.calibrate, self.favour_rare = validation, calibrate, favour_rare
        self._settings = settings

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {**super().get_params(deep), **self._settings}

    def set_params(self, **params: Any) -> Self:
        """`fit` checks the settings' names, since they depend on the family."""
        own = super().get_params(deep=False)
        self._settings = self._settings | {name: value for name, value in params.items() if name not in own}
        return super().set_params(**{name: value for name, value in params.items() if name in own})

    def fit(self, X: Iterable[Any], y: Any) -> Self:
        classes, holds = _classes(y)
        names = _names(classes)
        several = holds.ndim == 2
        labels = [names[row].tolist() for row in holds] if several else names[holds].tolist()
        options = {"validation": self.validation, "calibrate": self.calibrate, **self._settings}
        model = train(_texts(X), labels, self.family, self.task, self._seed(), self.preset, **options)
        if not several and not self.favour_rare:
            model = Model(model.scorer, [replace(model.task(), decisions=())], model.about)
        self.model_, self.classes_ = model, classes
        self.class_prior_ = holds.mean(axis=0) if several else np.bincount(holds) / len(holds)
        # A class that only blank texts have is not among the model's labels.
        self._places = np.array([names.tolist().index(label) for label in model.task().labels])
        return self

    def predict(self, X: Iterable[Any]) -> np.ndarray:
        check_is_fitted(self)
        task = self.model_.task()
        if task.multi_label:
            scores = self.predict_proba(X)
            holds = np.zeros(scores.shape, int)
            holds[:, self._places] = task.holding(scores[:, self._places])
            return holds
        places = dict(zip(task.labels, self._places, strict=True)) | {None: self.class_prior_.argmax()}
        return self.classes_[
            [places[label] for label in self.model_.predict(_texts(X))[task.name].to_pylist()]
        ]

    def predict_proba(self, X: Iterable[Any]) -> np.ndarray:
        """`[texts, classes]`, in the order of `classes_`."""
        check_is_fitted(self)
        task, table = self.model_.task(), self.model_.predict(_texts(X), scores=True)
        scores = np.zeros((table.num_rows, len(self.classes_)))
        for place, label in zip(self._places, task.labels, strict=True):
            scores[:, place] = table[task.score_column(label)].to_numpy()
        scores[table[task.name].is_null().to_numpy()] = self.class_prior_
        # float32 leaves a sum far enough from 1 for `log_loss` to warn.
        return scores if task.multi_label else scores / scores.sum(axis=1, keepdims=True)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.input_tags.two_d_array = False
        tags.classifier_tags.multi_label = True
        return tags

    def _seed(self) -> int:
        if isinstance(self.random_state, np.random.RandomState):
            return int(self.random_state.randint(np.iinfo(np.int32).max))
        return self.seed if self.random_state is None else self.random_state


def _texts(X: Any) -> Iterable[Any]:
    """A table of one column is what a selection of columns or an imputer gives."""
    shape: tuple[int, ...] = getattr(X, "shape", ())
    if len(shape) == 2 and shape[1] == 1 and not issparse(X):
        return np.asarray(X, object)[:, 0]
    if len(shape) > 1 or isinstance(X, str):
        raise MoodringError(
            f"X must be one column of raw texts, not this {type(X).__name__}: pass no vectoriser's output, "
            "no other columns, and a single text in a list"
        )
    return X


def _classes(y: Any) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and each text's place among them or else bool `[texts, classes]`."""
    if y is None:
        raise MoodringError("MoodringClassifier requires y to be passed, but the target y is None")
    if is_multilabel(y):
        holds = (y.toarray() if issparse(y) else np.asarray(y)) > 0
        return np.arange(holds.shape[1]), holds
    blank = sum(map(is_missing, np.asarray(y, object).flat))
    if blank:
        raise MoodringError(f"y contains NaN or None for {counted(blank, 'text')}: label them or remove them")
    check_classification_targets(y)
    return np.unique(column_or_1d(y, warn=True), return_inverse=True)


def _names(classes: np.ndarray) -> np.ndarray:
    """The model's labels: the classes as text, or their positions if the library would confuse those."""
    names = [str(each).strip() for each in classes]
    usable = len(set(map(fold, names)) - {""}) == len(names)
    return np.array(names if usable else [str(place) for place in range(len(names))], object)
