"""The svm family's preprocessing gives the same results on Spark as on one machine."""

import numpy as np
import pyarrow as pa
import pytest
from pyspark.ml.linalg import SparseVector

import moodring
from moodring.errors import MoodringError
from moodring.families.svm import features as local
from moodring.integrations.spark import features
from moodring.integrations.spark.features import Terms
from moodring.integrations.spark.trainer import SparkSvmTrainer
from moodring.training.train import train_with

TERMS = Terms(ngrams=3, skip=1, punctuation=False, characters=3)


@pytest.fixture(scope="module")
def frame(spark, texts):
    return spark.createDataFrame(pa.table({"text": texts}))


def fitted_locally(texts, terms, min_df, normalise):
    present = [text for text in texts if text is not None]
    frequencies = local.document_frequencies(terms, present)
    return local.Features.from_frequencies(terms, frequencies, len(present), min_df, normalise)


def test_tokens_and_skip_ngrams(spark):
    rows = features.with_terms(spark.sql("values ('So very good'), (null)"), "col1", Terms(2, 1)).collect()
    assert [row.tokens for row in rows] == [["so", "very", "good"], []]
    assert rows[0].terms == ["so", "very", "good", "so very", "very good", "so good"]


@pytest.mark.parametrize(("terms", "min_df", "normalise"), [(TERMS, 2, True), (Terms(2), 1, False)])
def test_matrix_is_the_same_both_ways(frame, texts, terms, min_df, normalise):
    here = fitted_locally(texts, terms, min_df, normalise)
    there = features.fit_features(frame.repartition(3), "text", terms, min_df, normalise)
    assert there.columns == here.columns
    expected = here.matrix(text or "" for text in texts).toarray()
    assert expected.any()
    np.testing.assert_array_equal(features.matrix(frame, "text", there).toarray(), expected)


def test_vectors_are_mllibs(frame, texts):
    fitted = fitted_locally(texts, TERMS, 1, True)
    row = features.with_tfidf(frame, "text", fitted).collect()[-1]
    assert isinstance(row.tfidf, SparseVector)
    np.testing.assert_array_equal(row.tfidf.toArray(), fitted.matrix([row.text]).toarray()[0])


def test_no_rows(frame, texts):
    fitted, empty = fitted_locally(texts, TERMS, 1, True), frame.limit(0)
    assert features.matrix(empty, "text", fitted).shape == (0, len(fitted.idf))
    with pytest.raises(MoodringError, match="no term occurs"):
        features.fit_features(empty, "text", TERMS)


def test_svm_trained_through_spark_is_the_local_one(spark, texts):
    rows = [*texts[8:], "great \ud83d"]
    labels = [text.split()[0] for text in rows]
    settings = {"ngrams": 2, "skip": 1, "min_df": 2, "characters": 0}
    there = train_with(SparkSvmTrainer(**settings), rows, labels)
    here = moodring.train(rows, labels, family="svm", **settings)
    assert there.predict(texts, scores=True).equals(here.predict(texts, scores=True))
    assert type(there.scorer.features) is local.Features
