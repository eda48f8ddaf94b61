"""Every number that the recipe was tuned with. A mix gives each lesson's rows in one step."""

from typing import NamedTuple

from moodring.families.fast.loop import Schedule
from moodring.families.transformer.loop import Schedule as TeacherSchedule

_TAUGHT_WEIGHTS = {"sentiment": 9.0, "emotion": 2.0, "abuse": 4.0}


class Specialists(NamedTuple):
    rows: dict[str, int]
    members: list[tuple[bool, Schedule]]  # whether each starts from the pretrained network, and its schedule


class Course(NamedTuple):
    draws: dict[str, int]  # of each lesson, in the whole course
    schedule: TeacherSchedule


class Term(NamedTuple):
    schedule: Schedule
    taught: int  # rows in a step that the teacher and the specialists labelled
    emoji20: int
    rows: dict[str, int]
    weights: dict[str, float] = _TAUGHT_WEIGHTS  # of each task, in the taught rows


def _member(pretrained: bool, steps: int, rate: float, embedding_rate: float) -> tuple[bool, Schedule]:
    return pretrained, Schedule(steps, rate, embedding_rate, dropout=0.3, token_dropout=0.1)


_PRETRAINING_ROWS = {
    **{"sentiment140": 320, "emoji": 280, "semeval2018-emoji": 80},
    # A little of each task, or the filters would keep only what tells emoji apart.
    **{"semeval-sentiment": 8, "review-sentences": 3, "semeval2018-emotion": 1, "goemotions": 8},
    **{"olid": 2, "davidson": 4, "edos": 3, "formspring": 2, "tweeteval/hate": 2, "written": 3},
}
_COURSES = (
    Course(
        {
            **{"semeval-sentiment": 21_000, "review-sentences": 6_000, "tweet-sentiment-extraction": 2_000},
            **{"sentiment-of-emotions": 1_500, "semeval2018-emotion": 6_800, "tweeteval/emotion": 1_200},
            **{"reddit-emotions": 2_500, "emotions-of-sentiment": 800, "olid": 8_600, "davidson": 1_200},
            **{"edos": 2_000, "formspring": 1_800, "hatemoji": 1_600, "tweeteval/hate": 1_600},
            **{"harmless": 500, "harmless-identities": 400},
        },
        TeacherSchedule(rate=7e-5),
    ),
    Course(
        {
            **{"semeval-sentiment": 22_000, "review-sentences": 6_500, "tweet-sentiment-extraction": 800},
            **{"sentiment-of-identities": 400, "semeval2018-emotion": 5_500, "tweeteval/emotion": 1_000},
            **{"reddit-emotions": 1_200, "emotions-of-sentiment": 400, "olid": 7_000, "davidson": 400},
            **{"edos": 1_200, "formspring": 1_000, "hatemoji": 1_200, "tweeteval/hate": 800},
            **{"harmless-identities": 400, "written": 15_000},
        },
        TeacherSchedule(rate=4.5e-5),
    ),
)
_ALWAYS_TAUGHT = {  # at most this many texts of each
    **{"semeval-sentiment": 48_000, "olid": 12_000, "review-sentences": 20_000, "semeval2018-emotion": 7_000},
    **{"goemotions": 43_000, "tweeteval/hate": 9_000, "edos": 10_000, "formspring": 5_000, "davidson": 5_000},
    **{"cyberbullying": 12_000, "hatemoji": 2_000, "tweet-sentiment-extraction": 5_000},
}
_SPECIALISTS = {
    "sentiment": Specialists(
        {
            **{"semeval-sentiment": 96, "tweet-sentiment-extraction": 24, "review-sentences": 40},
            **{"sentiment-of-emotions": 28, "sentiment-of-identities": 12, "negations": 4, "written": 16},
        },
        [_member(True, 1200, 1e-3, 5e-3), _member(True, 1200, 2e-3, 1e-2), _member(False, 1500, 2e-3, 3e-3)],
    ),
    "emotion": Specialists(
        {
            "semeval2018-emotion": 40,
            "tweeteval/emotion": 20,
            "reddit-emotions": 32,
            "emotions-of-sentiment": 16,
            "written": 24,
        },
        [
            *(_member(True, 900, 2e-3, 1e-2), _member(True, 900, 2e-3, 3e-3), _member(True, 900, 2e-3, 2e-2)),
            *(_member(False, 1200, 2e-3, 1e-2), _member(False, 1500, 2e-3, 0)),
        ],
    ),
    "abuse": Specialists(
        {
            **{"olid": 64, "davidson": 16, "edos": 24, "formspring": 20, "hatemoji": 8},
            **{"tweeteval/hate": 12, "harmless": 8, "harmless-identities": 12, "chatter": 10, "swearing": 3},
            **{"written": 32, "written/identities": 20, "written/forums": 16},
        },
        [
            *(_member(True, 800, 2e-3, 1e-2), _member(True, 1000, 2e-3, 0), _member(False, 900, 2e-3, 1e-2)),
            *(_member(False, 1200, 2e-3, 0), _member(False, 1200, 2e-3, 2e-3)),
        ],
    ),
    "emoji20": Specialists(
        {"semeval2018-emoji": 256, "emoji": 32},
        [_member(True, 1200, 2e-3, 1e-2), _member(False, 2000, 3e-3, 1e-2), _member(False, 2000, 3e-3, 2e-2)],
    ),
}
_TEACHING = Term(
    Schedule(11_000, 5e-3, 6e-3, weight_decay=0.15, dropout=0.05, token_dropout=0.02, looped=0.05),
    taught=384,
    emoji20=80,
    rows={
        **{"emoji": 96, "buried": 6, "harmless-identities": 8, "chatter": 4, "sentiment-of-identities": 4},
        **{"semeval-sentiment": 10, "written": 10, "written/identities": 4, "written/forums": 4},
        "profanity": 4,
    },
)
_REVISING = Term(
    Schedule(6500, 2.5e-3, 3e-3, weight_decay=0.1, dropout=0.1, token_dropout=0.02, looped=0.05),
    taught=320,
    emoji20=88,
    rows={
        **{"emoji": 96, "buried": 8, "harmless-identities": 10, "chatter": 4, "sentiment-of-identities": 4},
        **{
            "semeval-sentiment": 14,
            "reviews": 6,
            "written": 10,
            "written/identities": 6,
            "written/forums": 6,
        },
        **{"profanity": 5, "edos": 4, "tweeteval/hate": 2, "hatemoji": 1, "olid": 3},
    },
)
_POLISHING = Term(
    Schedule(1500, 8e-4, 1.5e-3, dropout=0.05, token_dropout=0.02, looped=0.08),
    taught=256,
    emoji20=112,
    rows={
        **{
            "emoji": 128,
            "buried": 24,
            "harmless-identities": 20,
            "mentions": 48,
            "chatter": 8,
            "swearing": 2,
        },
        **{"sentiment-of-identities": 14, "negations": 1, "semeval-sentiment": 48, "reviews": 16},
        **{"written": 20, "written/identities": 12, "written/forums": 10, "written/chats": 10},
        **{"olid": 14, "formspring": 4, "edos": 6, "tweeteval/hate": 2, "hatemoji": 1, "profanity": 10},
        **{"insults": 3, "semeval2018-emotion": 4, "tweeteval/emotion": 2},
    },
    weights={"sentiment": 6.0, "emotion": 2.0, "abuse": 2.0},
)


class Settings(NamedTuple):
    seed: int = 0

    words: int = 44_000
    pieces: int = 4_000
    labelled_word_weight: int = 4  # the labelled sets are small, but their words are the ones that matter
    dimensions: int = 128
    vector_epochs: int = 4
    encoder: str = "sentence-transformers/all-mpnet-base-v2"
    meaning_dimensions: int = 128

    filters: int = 128
    hidden: int = 96
    emoji: int = 64

    pretraining: Schedule = Schedule(11_000, rate=3e-3, embedding_rate=1e-2, dropout=0.1)
    pretraining_rows: dict[str, int] = _PRETRAINING_ROWS

    teacher: str = "FacebookAI/roberta-base"
    teacher_frozen_layers: int = 6
    teacher_tokens: int = 56
    courses: tuple[Course, ...] = _COURSES

    always_taught: dict[str, int] = _ALWAYS_TAUGHT
    sometimes_taught: tuple[str, ...] = ("sentiment140", "tweets-with-emoji-2023", "tweets-with-emoji-2018")
    chosen_texts: int = 180_000

    specialists: dict[str, Specialists] = _SPECIALISTS
    teacher_share: float = 0.65  # of the logits that are taught; the specialists give the rest
    emoji20_specialists_share: float = 0.7
    typos: int = 40_000
    scraps: int = 40_000

    temperature: float = 2.0
    teaching: Term = _TEACHING
    revising: Term = _REVISING
    polishing: Term = _POLISHING
