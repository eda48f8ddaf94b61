"""A model's tasks with other thresholds."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real

from moodring.errors import MoodringError
from moodring.model.labels import fold
from moodring.model.model import Model
from moodring.model.task import Task


def with_thresholds(model: Model, thresholds: Mapping[str, float], name: str | None) -> list[Task]:
    """A label is sought in the task of that name first, and then in the others."""
    tasks, preferred = dict(model.tasks), None if name is None else model.task(name)
    for label, value in thresholds.items():
        if not isinstance(value, Real) or not 0 < float(value) <= 1:
            raise MoodringError(f"the threshold of {label} must be above 0 and at most 1, not {value!r}")
        task = tasks[_owner(model, str(label), preferred).name]
        decisions = [value if fold(own) == fold(str(label)) else old for own, old in task.thresholds.items()]
        tasks[task.name] = replace(task, decisions=tuple(decisions))
    return list(tasks.values())


def _owner(model: Model, label: str, preferred: Task | None) -> Task:
    owners = [task for task in model.tasks.values() if fold(label) in map(fold, task.thresholds)]
    if preferred in owners:
        return preferred
    if len(owners) > 1:
        names = " and ".join(task.name for task in owners)
        raise MoodringError(f"{names} both have the label {label!r}: name the task (--task)")
    if not owners:
        known = ", ".join(own for task in model.tasks.values() for own in task.thresholds)
        raise MoodringError(
            f"the label {label!r} has no threshold: "
            + (f"choose from {known}" if known else "this model always gives its likeliest label")
        )
    return owners[0]
