"""Every number that the careful model was tuned with."""

from typing import NamedTuple

from moodring.families.transformer.loop import Schedule


class Round(NamedTuple):
    draws: dict[str, int]  # texts of each set, in the whole round
    schedule: Schedule


SEED = 0
RANK = 8
FROZEN_LAYERS = 8  # of 24
TRAINING_TOKENS = 64
WINDOW_TOKENS = 128
TASK_WEIGHTS = {"sentiment": 1.0, "emotion": 0.4, "abuse": 0.7, "harm": 0.4}

FIRST_ROUND = Round(
    {
        "semeval-sentiment": 12_000,
        "review-sentences": 3_000,
        "finance-tweets": 1_200,
        "cebab": 600,
        "semeval2018-emotion": 4_000,
        "tweeteval/emotion": 800,
        "goemotions": 1_500,
        "olid": 6_000,
        "dynahate": 5_000,
        "wikipedia-comments": 1_500,
        "detox": 1_500,
        "conda": 1_200,
        "edos": 700,
        "formspring": 700,
        "hatemoji": 700,
        "davidson": 500,
        "toxic-spans": 500,
    },
    Schedule(rate=5e-4, batch_size=24),
)
