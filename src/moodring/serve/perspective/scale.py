"""From the probability that a text is offensive to the scale of Perspective's TOXICITY."""

import json
from bisect import bisect
from dataclasses import dataclass
from pathlib import Path
from typing import Self

FITTED = Path(__file__).with_name("scale.json")


@dataclass(frozen=True)
class Scale:
    """Straight lines between points, which rise from (0, 0) to (1, 1)."""

    offensive: list[float]
    toxicity: list[float]

    @classmethod
    def fitted(cls) -> Self:
        """The points that `python -m benchmarks.perspective --refit` wrote."""
        return cls(**json.loads(FITTED.read_bytes()))

    def __call__(self, offensive: float) -> float:
        # NumPy's `interp` takes several times as long for one number.
        above = bisect(self.offensive, offensive, 1, len(self.offensive) - 1)
        (left, right), (low, high) = (
            self.offensive[above - 1 : above + 1],
            self.toxicity[above - 1 : above + 1],
        )
        return low + (high - low) * (offensive - left) / (right - left)
