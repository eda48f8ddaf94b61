"""Computing new columns of a Spark DataFrame from its column of texts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pyarrow as pa
from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame
from pyspark.sql.functions import arrow_udf, col
from pyspark.sql.types import CharType, DataType, NullType, StringType, StructField, StructType, VarcharType

from moodring.errors import MoodringError
from moodring.files.scoring import free_prefix
from moodring.files.wording import listing


class Step(NamedTuple):
    """How a batch of texts becomes new columns."""

    names: Sequence[str]
    kinds: Sequence[DataType]  # of what `compute` gives
    compute: Callable[[pa.Array], list[pa.Array]]  # runs in Python, on the workers
    finish: Callable[[list[Column]], list[Column]] = list  # runs in the JVM, and gives a column for each name


def text_column(frame: DataFrame, column: str | Column) -> Column:
    """A name is first taken as it is spelled, dots and all, and then as a path into a struct."""
    if not isinstance(frame, DataFrame):
        raise TypeError(f"this takes a Spark DataFrame, not a {type(frame).__name__} from elsewhere")
    if not isinstance(column, str | Column):
        raise TypeError(f"the column must be a name or a Spark Column, not {type(column).__name__}")
    found = column
    if isinstance(found, str):
        found = _named(found) if found in frame.columns else col(found)
    try:
        kinds = [field.dataType for field in frame.select(found).schema]
    except AnalysisException as error:
        raise MoodringError(
            f"{column!r} is not one column of this frame, which has {listing(frame.columns)}"
        ) from error
    if len(kinds) != 1 or not isinstance(kinds[0], StringType | CharType | VarcharType | NullType):
        held = ", ".join(kind.simpleString() for kind in kinds)
        raise MoodringError(f'{column!r} holds {held}, not text: choose another column, or .cast("string")')
    return found.cast("string")


def with_computed(frame: DataFrame, column: str | Column, step: Step, prefix: str | None) -> DataFrame:
    """Only the texts go to Python, and no column of the frame is replaced."""
    texts, prefix = text_column(frame, column), free_prefix(frame.columns, step.names, prefix, "prefix=")
    names = [prefix + name for name in step.names]
    # Numbered, because Spark would match the real names whatever their case.
    numbers, compute = [f"_{at}" for at in range(len(step.kinds))], step.compute

    @arrow_udf(StructType(list(map(StructField, numbers, step.kinds))))  # type: ignore[call-overload]
    def moodring(batch: pa.Array) -> pa.Array:
        return pa.StructArray.from_arrays(compute(batch), numbers)

    # The struct borrows the first new column's name, which is known to be free.
    added = step.finish([_named(names[0]).getField(number) for number in numbers])
    return frame.withColumn(names[0], moodring(texts)).withColumns(dict(zip(names, added, strict=True)))


def _named(name: str) -> Column:
    return col("`" + name.replace("`", "``") + "`")
