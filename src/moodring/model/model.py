"""The one Model class, which puts labels, statuses and a file around any family's scorer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal

import numpy as np
import pyarrow as pa

from moodring.engine.statuses import EMPTY, MISSING, OK, STATUSES
from moodring.engine.threads import map_chunks, thread_count
from moodring.errors import MoodringError
from moodring.families import scorer_class
from moodring.model.cascade import Cascade, in_turn
from moodring.model.explanation import Explanation, weigh_words
from moodring.model.file import damaged, read_file, write_file
from moodring.model.inputs import Chunk, chunks, require_missing
from moodring.model.plan import Decisions, Plan
from moodring.model.prediction import Prediction
from moodring.model.scorer import Reader, Scorer, Spreader
from moodring.model.table import TableLayout
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.text.tokeniser import has_words

BUILT_IN = Path(__file__).with_name("built-in.moodring")


class Model:
    """Never changes once made, so threads and forked processes may share one."""

    def __init__(self, scorer: Scorer, tasks: Iterable[Task], about: Mapping[str, Any] | None = None) -> None:
        """`tasks` come in the order of the scorer's logits. `about` says what it was trained on."""
        self.scorer = scorer
        self._reader = scorer if isinstance(scorer, Reader) else None
        self._spreader = scorer if isinstance(scorer, Spreader) else None
        self._cascade = scorer if isinstance(scorer, Cascade) else None
        self._tasks = {task.name: task for task in tasks}
        self.about = dict(about or {})
        self._defaults = tuple(name for name, task in self._tasks.items() if task.default)
        self._plans: dict[tuple[str, ...], Plan] = {}
        self._layouts: dict[tuple[Plan, bool], TableLayout] = {}

    @property
    def family(self) -> str:
        return self.scorer.family

    @property
    def tasks(self) -> Mapping[str, Task]:
        return MappingProxyType(self._tasks)

    def task(self, name: str | None = None) -> Task:
        """The task of that name, or else the model's first."""
        return self._plan(None if name is None else [name]).tasks[0]

    def predict(
        self,
        texts: Iterable[str | None],
        tasks: str | Sequence[str] | None = None,
        scores: bool = False,
        check_language: bool = True,
        threads: int | None = None,
    ) -> pa.Table:
        """One row for each text, in order. Only the built-in model has a language check to turn off."""
        plan = self._plan(tasks)
        if (plan, scores) not in self._layouts:
            self._layouts[plan, scores] = TableLayout(plan, scores)
        layout, count = self._layouts[plan, scores], thread_count(threads)

        def batch(chunk: Chunk, advance: Callable[[float], None] | None = None) -> pa.RecordBatch:
            statuses, made = self._answer(chunk.texts, layout.plan, check_language, count, advance)
            if chunk.missing is not None:
                statuses[chunk.missing] = MISSING
            return layout.batch(statuses, made)

        if self._cascade is None:
            return pa.Table.from_batches(map_chunks(batch, chunks(texts), count), layout.schema)
        return pa.Table.from_batches(in_turn(batch, texts), layout.schema)

    def predict_one(
        self, text: str | None, tasks: str | Sequence[str] | None = None, check_language: bool = True
    ) -> Prediction:
        plan = self._plan(tasks)
        if not isinstance(text, str):
            require_missing(text, 0)
            return Prediction(STATUSES[MISSING], plan, None)
        statuses, made = self._answer(Texts.of(text), plan, check_language)
        status = statuses.item()
        return Prediction(STATUSES[status], plan, made if status == OK else None)

    def explain(self, text: str | None, task: str | None = None, check_language: bool = True) -> Explanation:
        """The answer for one task (by default the first), with each word's part in it."""
        asked = self.task(task)
        plan, prediction = self._plan(asked.name), self.predict_one(text, asked.name, check_language)
        answer = prediction[asked.name]
        scorer = (
            self.scorer
            if self._cascade is None
            else self._cascade.narrowed([asked.name], text if isinstance(text, str) else None)
        )

        def score(texts: list[str]) -> np.ndarray:
            logits = scorer.logits(Texts.from_strings(texts), plan.outputs)
            return plan.decide(logits).scores[:, plan.columns[0]]

        spans = (
            weigh_words(text, asked, answer.label, score)
            if text is not None and answer.label is not None
            else []
        )
        return Explanation(asked.name, prediction.status, answer.label, answer.confidence, spans)

    def save(self, path: str | PathLike[str]) -> None:
        write_file(Path(path), *self._export())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._export()

    def __repr__(self) -> str:
        return f"Model(family={self.family!r}, tasks={list(self._tasks)})"

    def _plan(self, tasks: str | Sequence[str] | None) -> Plan:
        names = self._defaults if tasks is None else (tasks,) if isinstance(tasks, str) else tuple(tasks)
        if names not in self._plans:
            distinct = tuple(dict.fromkeys(names))  # only these are kept, so that repeats cannot fill memory
            if distinct != names:
                return self._plan(distinct)
            self._plans[names] = Plan(self._tasks, names)
        return self._plans[names]

    def _answer(
        self,
        texts: Texts,
        plan: Plan,
        check_language: bool,
        threads: int = 1,
        advance: Callable[[float], None] | None = None,
    ) -> tuple[np.ndarray, Decisions]:
        """Each text's status, and the decisions, which mean something only where it is `ok`."""
        if self._cascade is not None:
            scorer: Any = self._cascade.narrowed(plan.positions)
            if scorer is self._cascade:
                statuses, logits = scorer.cascade(texts, plan.outputs, check_language, threads, advance)
            else:
                statuses, logits = scorer.read(texts, plan.outputs, check_language)
        elif self._reader is None:
            statuses = np.multiply(~has_words(texts), EMPTY, dtype=np.int32)
            spreader = self._spreader
            logits = spreader.spread(texts, threads) if spreader else self.scorer.logits(texts, plan.outputs)
        else:
            statuses, logits = self._reader.read(texts, plan.outputs, check_language)
        return statuses, plan.decide(logits)

    def _export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        settings, tensors = self.scorer.export()
        tasks = [asdict(task) for task in self._tasks.values()]
        return {"family": self.family, "tasks": tasks, "settings": settings, "about": self.about}, tensors


def load(path: str | PathLike[str] | None = None, careful: bool | Literal["always"] = False) -> Model:
    """The built-in model, or one that was saved.

    With `careful`, the built-in model asks a large transformer about the texts that need it, or about all.
    """
    if careful not in (False, True, "always"):
        raise MoodringError(f'careful must be True, False or "always", not {careful!r}')
    if path is None:
        return _careful(careful == "always") if careful else _built_in()
    if careful:
        raise MoodringError(
            f"careful is a setting of the built-in model, so leave out either it or {path}. "
            "A model that was careful when it was saved is careful when it is loaded"
        )
    manifest, tensors = read_file(Path(path))
    try:
        return _restore(manifest, tensors)
    except MoodringError:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(Path(path)) from error


@cache
def _built_in() -> Model:
    return load(BUILT_IN)


@cache
def _careful(always: bool) -> Model:
    default = _built_in()
    outputs = sum(len(task.labels) for task in default.tasks.values())
    return Model(
        scorer_class("careful").around(default.scorer, outputs, always), default.tasks.values(), default.about
    )


def _restore(manifest: dict[str, Any], tensors: dict[str, np.ndarray]) -> Model:
    tasks = [Task(**fields) for fields in manifest["tasks"]]
    outputs = sum(len(task.labels) for task in tasks)
    return Model(
        scorer_class(manifest["family"]).restore(manifest["settings"], tensors, outputs),
        tasks,
        manifest["about"],
    )
