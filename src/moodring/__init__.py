"""Sentiment, emotions, abuse and emoji for short messages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moodring.errors import MoodringError as MoodringError
    from moodring.files import read as read
    from moodring.model.evaluation import Evaluation as Evaluation
    from moodring.model.evaluation import evaluate as evaluate
    from moodring.model.model import Model as Model
    from moodring.model.model import load as load
    from moodring.model.task import Task as Task
    from moodring.report import Report as Report
    from moodring.report import build_report as build_report
    from moodring.training.distillation.distill import distill as distill
    from moodring.training.train import TrainingInterrupted as TrainingInterrupted
    from moodring.training.train import train as train
    from moodring.workflows.adapting.adapt import adapt as adapt
    from moodring.workflows.score_files import score_files as score_files
    from moodring.workflows.topics.finding import find_topics as find_topics

# Imported on first use, so that `moodring --help` loads neither Numba nor Arrow.
_HOMES = {
    "Evaluation": "moodring.model.evaluation",
    "evaluate": "moodring.model.evaluation",
    "Model": "moodring.model.model",
    "load": "moodring.model.model",
    "Task": "moodring.model.task",
    "MoodringError": "moodring.errors",
    "read": "moodring.files",
    "score_files": "moodring.workflows.score_files",
    "Report": "moodring.report",
    "build_report": "moodring.report",
    "distill": "moodring.training.distillation.distill",
    "adapt": "moodring.workflows.adapting.adapt",
    "train": "moodring.training.train",
    "TrainingInterrupted": "moodring.training.train",
    "find_topics": "moodring.workflows.topics.finding",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'moodring' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
