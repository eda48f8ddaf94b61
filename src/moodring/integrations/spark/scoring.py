"""A model's answers as columns of a Spark DataFrame."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame

from moodring.engine.statuses import STATUSES
from moodring.errors import MoodringError
from moodring.integrations.spark.columns import Step, with_computed
from moodring.integrations.spark.packing import Packing
from moodring.integrations.spark.parcel import Parcel, opened
from moodring.model.model import Model, load
from moodring.model.task import NONE


def predict(
    frame: DataFrame,
    column: str | Column = "text",
    model: Model | str | PathLike[str] | None = None,
    tasks: str | Sequence[str] | None = None,
    scores: bool = False,
    *,
    check_language: bool = True,
    prefix: str | None = None,
    careful: bool | Literal["always"] = False,
) -> DataFrame:
    """The frame with the columns of `Model.predict` added. A model's path is read on the driver.

    If one of the new names is taken, they all start with `moodring_`, or with `prefix` if it is given.
    """
    if careful and isinstance(model, Model):
        raise MoodringError("careful is a setting of the built-in model, so leave out either it or the model")
    chosen = model if isinstance(model, Model) else load(model, careful)
    asked = tasks if tasks is None or isinstance(tasks, str) else tuple(tasks)
    packing = _packing(chosen, chosen.predict([], asked, scores).schema)
    parcel = Parcel.built_in() if model is None and not careful else Parcel.of(chosen)

    def answers(texts: pa.Array) -> list[pa.Array]:
        return packing.pack(opened(parcel).predict(texts, asked, scores, check_language, _task_cores()))

    return with_computed(frame, column, Step(packing.names, packing.kinds, answers, packing.unpack), prefix)


def _packing(model: Model, schema: pa.Schema) -> Packing:
    choices = {"status": STATUSES} | {name: (*task.labels, NONE) for name, task in model.tasks.items()}
    return Packing(
        schema.names, {field.name: choices[field.name] for field in schema if field.type == pa.string()}
    )


def _task_cores() -> int:
    task = TaskContext.get()
    return task.cpus() if task else 1
