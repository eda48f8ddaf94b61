"""What is counted for a model's tasks: from predictions to rows of flags, and from their sums to figures."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.model.model import Model
from moodring.model.task import NONE, Task
from moodring.report.figures import Count, Estimate, Share, Summary
from moodring.report.intervals import mood_interval, share_interval

MESSAGES, JUDGED, FLAGGED = range(3)
UNJUDGED, NEGATIVE, NEITHER, POSITIVE = range(SIDES := 4)  # a message's side
GRAVE = ("attack", "hate")  # swearing alone is not among them, so it ranks nobody
_DIGITS = 5


class Ledger:
    def __init__(self, model: Model) -> None:
        defaults = [task for task in model.tasks.values() if task.default]
        self.tasks = sorted(defaults, key=lambda task: task.name == "emoji")
        self.mood = next((task for task in self.tasks if task.has_polarity), None)
        self.abuse = next((task for task in self.tasks if task.name == "abuse" and grave_labels(task)), None)
        self.main = self.mood or self.tasks[0]
        self.needs_scores = any(task.multi_label for task in self.tasks)
        self.rows: dict[str, dict[str, int]] = {}
        self.height = FLAGGED + 1
        for task in self.tasks:
            self.rows[task.name] = {label: self.height + at for at, label in enumerate(_answers(task))}
            self.height += len(self.rows[task.name])
        # Emoji are many and say little of an author or a day, so they are counted overall only.
        self.brief = self.height - len(self.rows.get("emoji", ()) if len(self.tasks) > 1 else ())

    def flags(self, predictions: pa.Table) -> np.ndarray:
        """bool `[height, messages]`."""
        flags = np.zeros((self.height, len(predictions)), np.bool_)
        flags[MESSAGES] = True
        flags[JUDGED] = predictions[self.tasks[0].name].is_valid().to_numpy()
        for task in self.tasks:
            flags[list(self.rows[task.name].values())] = holding(task, predictions)
        if self.abuse:
            flags[FLAGGED] = flags[[self.rows["abuse"][label] for label in grave_labels(self.abuse)]].any(0)
        return flags

    def sides(self, flags: np.ndarray) -> np.ndarray:
        """int8. Unless the model tells mood, every judged message is on neither side."""
        sides = flags[JUDGED] * np.int8(NEITHER)
        if self.mood:
            sides[flags[self.rows["sentiment"]["negative"]]] = NEGATIVE
            sides[flags[self.rows["sentiment"]["positive"]]] = POSITIVE
        return sides

    def count(self, sides: Sequence[int]) -> Count:
        """From the number of messages on each side."""
        judged, lead = sum(sides) - sides[UNJUDGED], sides[POSITIVE] - sides[NEGATIVE]
        mood = round(lead / judged, _DIGITS) if self.mood and judged else None
        return Count(sum(sides), judged, sides[NEGATIVE], sides[POSITIVE], mood)

    def summary(self, name: str | None, counts: np.ndarray) -> Summary:
        """`counts` are sums of all the rows of flags, or of the first `brief`."""
        judged = int(counts[JUDGED])
        low, high = (
            end.round(_DIGITS).tolist() for end in share_interval(counts, np.maximum(counts, judged))
        )
        shares = [
            Share(count, round(count / judged, _DIGITS) if judged else None, *ends)
            for count, *ends in zip(counts.tolist(), low, high, strict=True)
        ]
        tasks = {
            task: {label: shares[row] for label, row in rows.items()}
            for task, rows in self.rows.items()
            if max(rows.values()) < len(counts)
        }
        mood = _mood(tasks["sentiment"], judged) if self.mood and judged else None
        flagged = shares[FLAGGED] if self.abuse else None
        return Summary(name, int(counts[MESSAGES]), judged, mood, flagged, tasks)


def grave_labels(task: Task) -> list[str]:
    return [label for label in GRAVE if label in task.labels]


def _answers(task: Task) -> list[str]:
    return list(dict.fromkeys([*task.labels, *[NONE] * task.multi_label]))


def holding(task: Task, predictions: pa.Table) -> np.ndarray:
    """Of a graded task, only the gravest label is counted, as in the column that `predict` gives."""
    answers = _answers(task)
    chosen = pc.index_in(predictions[task.name], pa.array(answers)).fill_null(-1).to_numpy()
    found = chosen == np.arange(len(answers), dtype=np.int32)[:, None]
    if task.kind == "multi":
        scores = np.stack([predictions[task.score_column(label)].to_numpy() for label in task.labels])
        found[: len(task.labels)] |= task.holding(scores.T).T
    return found


def _mood(shares: dict[str, Share], judged: int) -> Estimate:
    positive, negative = shares["positive"].count, shares["negative"].count
    values = ((positive - negative) / judged, *mood_interval(positive, negative, judged))
    return Estimate(*(round(float(value), _DIGITS) for value in values))
