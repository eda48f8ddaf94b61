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
SECOND_ROUND = Round(
    {
        "written/threats": 3_400,
        "written/bullying": 3_400,
        "written/games": 3_000,
        "written/feedback": 3_000,
        "written/comments": 1_100,
        "written/customers": 1_200,
        "written/identities": 1_200,
        "written/forums": 900,
        "written/support": 1_400,
        "written/reviews": 1_200,
        "written/chats": 700,
        "written/affairs": 700,
        "written/discussions": 200,
        "semeval-sentiment": 8_500,
        "review-sentences": 2_500,
        "finance-tweets": 800,
        "m-absa/en": 400,
        "semeval2018-emotion": 2_800,
        "tweeteval/emotion": 1_600,
        "goemotions": 600,
        "olid": 5_600,
        "dynahate": 3_000,
        "wikipedia-comments": 1_200,
        "detox": 600,
        "conda": 600,
        "hatemoji": 400,
        "davidson": 400,
        "toxic-spans": 300,
    },
    Schedule(rate=3.5e-4, batch_size=32, head_rate=5e-4),
)

# The most texts of each set's validation split to which the blend and the gate are fitted.
VALIDATION = {
    "semeval-sentiment": 2_000,
    "review-sentences": 1_500,
    "finance-tweets": 400,
    "semeval2018-emotion": 900,
    "goemotions": 900,
    "olid": 1_400,
    "wikipedia-comments": 400,
    "dynahate": 600,
    "measuring-hate": 300,
    "edos": 400,
    "conda": 600,
    "written": 4_000,
}
ASKED_SHARE = 0.65  # of ordinary tweets
GATE_HIDDEN = 32
GATE_DECAY = 1e-2
CHANGE_WEIGHTS = {
    "sentiment": 1.0,
    "emotion": 0.4,
    "abuse": 1.0,
    "harm": 1.0,
}  # how much a changed answer counts
