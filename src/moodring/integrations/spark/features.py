"""The `svm` family's tokens, n-grams, document frequencies and tf-idf, computed on Spark."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from pyspark.sql import Column, DataFrame, functions
from pyspark.sql.types import ArrayType, StringType

from moodring.errors import MoodringError, needs_extra
from moodring.integrations.spark.columns import Step, text_column, with_computed
from moodring.integrations.spark.parcel import Parcel, opened
from moodring.text.texts import Texts

with needs_extra("spark"):
    from pyspark.ml.linalg import VectorUDT
    from scipy.sparse import csr_array

    from moodring.families.svm import features as local
    from moodring.families.svm.features import Features
    from moodring.families.svm.terms import Terms

__all__ = ["Terms", "document_frequencies", "fit_features", "matrix", "with_terms", "with_tfidf"]


def with_terms(frame: DataFrame, column: str | Column, terms: Terms, prefix: str | None = None) -> DataFrame:
    """The frame with two columns of lists added: `tokens`, and `terms`, which has the n-grams too."""

    def lists(texts: pa.Array) -> list[pa.Array]:
        tokens = [terms.tokens(text) for text in _strings(texts)]
        return [pa.array(rows, pa.list_(pa.string())) for rows in (tokens, map(terms.of, tokens))]

    step = Step(["tokens", "terms"], [ArrayType(StringType())] * 2, lists)
    return with_computed(frame, column, step, prefix)


def document_frequencies(frame: DataFrame, column: str | Column, terms: Terms) -> DataFrame:
    """A row for each `term`, with its `frequency`: the number of texts that have it."""

    def count(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            found = local.document_frequencies(terms, _strings(batch.column(0)))
            columns = [pa.array(found.keys(), pa.string()), pa.array(found.values(), pa.int64())]
            yield pa.record_batch(columns, ["term", "frequency"])

    partial = _texts(frame, column).mapInArrow(count, "term string, frequency long")
    return partial.groupBy("term").agg(functions.sum("frequency").alias("frequency"))


def fit_features(
    frame: DataFrame, column: str | Column, terms: Terms, min_df: int = 1, normalise: bool = True
) -> Features:
    """The vocabulary and idf of the terms in at least `min_df` texts. Only those come to the driver."""
    kept = document_frequencies(frame, column, terms).where(functions.col("frequency") >= min_df).toArrow()
    if not kept.num_rows:
        raise MoodringError(f"no term occurs in {min_df:,} of the texts: lower min_df, or check the column")
    frequencies = dict(zip(kept["term"].to_pylist(), kept["frequency"].to_pylist(), strict=True))
    return Features.from_frequencies(terms, frequencies, _texts(frame, column).count(), min_df, normalise)


def with_tfidf(
    frame: DataFrame, column: str | Column, features: Features, prefix: str | None = None
) -> DataFrame:
    """The frame with a column `tfidf` added, of the sparse vectors that MLlib takes."""
    parcel = Parcel.of(features)

    def vectors(texts: pa.Array) -> list[pa.Array]:
        return [_vectors(opened(parcel).matrix(_strings(texts)))]

    return with_computed(frame, column, Step(["tfidf"], [VectorUDT()], vectors), prefix)


def matrix(frame: DataFrame, column: str | Column, features: Features) -> csr_array:
    """Every row's tf-idf on the driver, in the frame's order."""
    texts = frame.select(text_column(frame, column).alias("text"))
    vectors = with_tfidf(texts, "text", features).select(functions.unwrap_udt("tfidf").alias("vector"))
    rows = vectors.select("vector.indices", "vector.values").toArrow()
    indices, values = (each.combine_chunks() for each in rows.columns)
    parts = (each.to_numpy().copy() for each in (values.values, indices.values, indices.offsets))
    return csr_array(tuple(parts), (rows.num_rows, len(features.idf)))


def _texts(frame: DataFrame, column: str | Column) -> DataFrame:
    """A missing text is not a document."""
    return frame.select(text_column(frame, column).alias("text")).dropna()


def _strings(texts: pa.Array) -> list[str]:
    return Texts.from_arrow(texts.fill_null("")).strings()


def _vectors(rows: csr_array) -> pa.Array:
    """As `VectorUDT` stores them, where type 0 means sparse."""
    count, size = rows.shape
    ends = pa.array(rows.indptr, pa.int32())
    fields = {
        "type": pa.array(np.zeros(count, np.int8)),
        "size": pa.array(np.full(count, size, np.int32)),
        "indices": pa.ListArray.from_arrays(ends, pa.array(rows.indices, pa.int32())),
        "values": pa.ListArray.from_arrays(ends, pa.array(rows.data)),
    }
    return pa.StructArray.from_arrays(fields.values(), fields.keys())
