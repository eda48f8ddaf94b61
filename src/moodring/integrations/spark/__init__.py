"""Scoring Spark DataFrames. The `svm` family's preprocessing is in the `features` module."""

from moodring.errors import needs_extra

with needs_extra("spark"):
    from moodring.integrations.spark.scoring import predict

__all__ = ["predict"]
