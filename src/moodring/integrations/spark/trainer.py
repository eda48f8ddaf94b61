"""Training the `svm` family with its preprocessing on Spark."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from moodring.errors import needs_extra
from moodring.integrations.spark.features import fit_features, matrix
from moodring.text.texts import Texts
from moodring.training.trainer import Count, Job

with needs_extra("train"):
    from scipy.sparse import csr_array

    from moodring.families.svm.features import Features
    from moodring.families.svm.scorer import SvmScorer
    from moodring.families.svm.terms import Terms
    from moodring.families.svm.trainer import Characters, SvmTrainer


@dataclass(frozen=True)
class SparkSvmTrainer(SvmTrainer):
    """It uses the active session. LIBLINEAR runs on the driver, and the model does not need Spark."""

    # These do not vary with the number of rows, as the local trainer's do to fit one machine.
    min_df: Count = 1
    characters: Characters = 0

    def _features(self, texts: list[str]) -> Features:
        terms = Terms(self.ngrams, self.skip, self.punctuation, self.characters)
        return _as(_SparkFeatures, fit_features(_frame(texts), "text", terms, self.min_df, self.normalise))

    def _scorer(self, job: Job, report: Callable[[float], None]) -> SvmScorer:
        scorer = super()._scorer(job, report)
        return SvmScorer(_as(Features, scorer.features), scorer.weights, scorer.biases)


class _SparkFeatures(Features):
    def matrix(self, texts: Iterable[str]) -> csr_array:
        return matrix(_frame(texts), "text", _as(Features, self))


def _as(kind: type[Features], features: Features) -> Features:
    return kind(features.terms, features.columns, features.idf, features.normalise)


def _frame(texts: Iterable[str]) -> DataFrame:
    encodable = pa.array(Texts.from_strings(texts).strings(), pa.string())  # Arrow refuses lone surrogates
    return SparkSession.active().createDataFrame(pa.table({"text": encodable}))
