"""Every number that the default model was tuned with."""

from typing import NamedTuple

from moodring.families.fast.loop import Schedule

SEED = 0

# The vocabulary and its vectors.
WORDS, PIECES = 52_000, 4_000
# What a use of a word counts for. The labelled sets are small, but their words are the ones that matter.
WORD_WEIGHTS = {
    **dict.fromkeys(("sentiment140", "tweets-with-emoji-2023", "tweets-with-emoji-2018"), 1),
    **dict.fromkeys(("semeval2018-emoji", "clothing", "youtube", "tatoeba/en", "cyberbullying"), 2),
    **dict.fromkeys(("semeval-sentiment", "review-sentences", "cebab", "m-absa/en", "finance-tweets"), 5),
    **dict.fromkeys(("semeval2018-emotion", "goemotions", "olid", "davidson", "edos", "formspring"), 5),
    **dict.fromkeys(("tweeteval/hate", "dynahate", "measuring-hate", "hatexplain", "hatemoji"), 5),
    **dict.fromkeys(("wikipedia-comments", "detox", "toxic-spans", "conda"), 5),
    "written": 20,
}
DIMENSIONS = 128  # from Word2Vec, and as many again from the encoder
VECTOR_EPOCHS = 2
WORD_ENCODER = "sentence-transformers/all-mpnet-base-v2"

# The network.
FILTERS, HIDDEN = 128, 96
EMOJI_HIDDEN = 64  # of those units that the student's emoji read, as they are most of its arithmetic

# How many texts of each source in `unlabelled.py` the teacher is asked about.
ASKED = {
    **{"semeval-sentiment": 20_000, "semeval2018-emotion": 2_500, "olid": 6_000, "davidson": 1_000},
    **{
        "tweeteval/hate": 2_000,
        "cyberbullying": 6_000,
        "sentiment140": 13_000,
        "tweets-with-emoji-2023": 26_000,
    },
    **{"tatoeba/en": 14_000, "goemotions": 9_000, "conda": 4_000, "youtube": 2_000, "finance-tweets": 5_000},
    **{"review-sentences": 5_000, "clothing": 7_000, "cebab": 3_000, "m-absa/en": 2_500},
    **{"detox": 6_000, "wikipedia-comments": 5_000, "toxic-spans": 5_000, "formspring": 1_500},
    **{"dynahate": 4_000, "measuring-hate": 5_000, "edos": 2_000},
    **{"written": 5_000, "fragments": 26_000, "about groups": 10_000, "negated": 7_000},
    **{"words": 20_000, "emoji": 500},
}
TURN_WORTH = 2.0  # what a negation or a contrast adds to a text's chance of being asked about
# Where the teacher tells hate from the rest poorly, and the sets' own labels must.
HATE_UNTAUGHT = ("olid", "tweeteval/hate", "cyberbullying", "measuring-hate", "edos")
TEACHER_SHARE = 0.7  # of the logits, where the assistants have answered too
MOOD_SHARE = 0.4  # of the assistants' sentiment and emotion that comes from those that learned only labels
TEMPERATURE = 2.0
# Of each task's loss, where the targets are labels and where they are softened answers.
LABEL_WEIGHTS = {"sentiment": 1.0, "emotion": 0.3, "abuse": 0.7, "harm": 0.5}
ANSWER_WEIGHTS = {"sentiment": 9.0, "emotion": 2.0, "abuse": 4.0, "harm": 1.5}
UNLUCKY_NAME_COPIES = 12
MALIGNED_COPIES = 12  # more, of a harmless text with an identity that the abuse sets use as an insult

# Emoji.
EMOJI_SHARE = 0.65  # of a tweet's target that the assistants give
SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EMOJI_GUESSED = {"tatoeba/en": 36_000, "sentiment140": 27_000, "written": 8_000, "words": 12_000}
EMOJI_GUESS_WORDS = 8  # at most, in a text
EMOJI_FEELING_WEIGHT = 0.7
EMOJI_GUESS_DECAY = 5e-3
EMOJI_RARITY = 0.35  # how much of its rarity a guessed emoji is forgiven


class Course(NamedTuple):
    schedule: Schedule
    rows: dict[str, int]  # that each lesson of `lessons.py` gives to a step
    # Of each network that follows it. At 1 it starts from the pretrained layers, and else from new ones.
    widenings: tuple[int, ...] = (1,)


PRETRAINING = Course(
    Schedule(9_000, rate=3e-3, embedding_rate=1e-2, dropout=0.1),
    {
        **{"emoticons": 270, "emoji": 260, "emoji20": 70},
        # A little of each task, or the filters would keep only what tells emoji apart.
        **{"semeval-sentiment": 10, "review-sentences": 4, "semeval2018-emotion": 2, "goemotions": 8},
        **{"olid": 3, "detox": 8, "dynahate": 6, "measuring-hate": 4, "written": 12},
    },
)
EMOJI_ASSISTANTS = Course(
    Schedule(2_500, rate=3e-3, dropout=0.25, token_dropout=0.1),
    {"emoji": 256, "emoji20": 224},
    widenings=(1, 2, 2),
)
MOOD_ASSISTANTS = Course(
    Schedule(1_100, rate=1.5e-3, embedding_rate=6e-3, dropout=0.3, token_dropout=0.1),
    {
        **{"semeval-sentiment": 96, "review-sentences": 36, "tweet-sentiment-extraction": 16},
        **{"semeval2018-emotion": 32, "tweeteval/emotion": 16, "goemotions": 24, "written": 24},
    },
    widenings=(1, 1),
)
ASSISTANTS = Course(
    Schedule(1_600, rate=2e-3, embedding_rate=2e-3, weight_decay=0.1, dropout=0.2, token_dropout=0.05),
    {
        **{"teacher": 256, "written": 56, "identities": 8, "names": 3, "single emoji": 4, "ratings": 2},
        **{"semeval-sentiment": 64, "review-sentences": 20, "m-absa/en": 6, "finance-tweets": 8},
        **{"semeval2018-emotion": 16, "tweeteval/emotion": 8, "goemotions": 16, "olid": 16, "detox": 16},
        **{"dynahate": 20, "measuring-hate": 24, "edos": 14, "tweeteval/hate": 10, "hatexplain": 8},
    },
    widenings=(1, 2, 2),
)
STUDENT = Course(
    Schedule(12_000, 4e-3, 4e-3, weight_decay=0.1, dropout=0.05, token_dropout=0.02, looped=0.05),
    {
        **{"teacher": 40, "assisted tweets": 144, "assisted messages": 144, "written": 48, "ratings": 2},
        **{"identities": 24, "names": 8, "single emoji": 12, "buried abuse": 6},
        **{"semeval-sentiment": 16, "finance-tweets": 4, "dynahate": 6, "measuring-hate": 8},
        **{"assisted emoji": 240, "assisted emoji20": 144, "emoji lines": 20, "emoji guesses": 48},
    },
)
POLISHING = Course(
    Schedule(1_800, 1.2e-3, 2e-3, dropout=0.08, token_dropout=0.04, looped=0.06),
    {
        **{"teacher": 32, "assisted tweets": 32, "assisted messages": 80, "written": 64, "ratings": 2},
        **{"identities": 112, "swearing": 32, "names": 8, "single emoji": 28, "buried abuse": 8},
        **{"balanced tweets": 96, "review-sentences": 40, "sst/phrases": 24, "cebab": 8, "finance-tweets": 4},
        **{"semeval2018-emotion": 56, "tweeteval/emotion": 8, "goemotions": 16},
        **{"olid": 24, "edos": 16, "tweeteval/hate": 14, "dynahate": 10, "measuring-hate": 14},
        **{"assisted emoji": 256, "assisted emoji20": 160, "emoji lines": 24, "emoji guesses": 56},
    },
)

# Calibration, on the validation splits of these sets.
CALIBRATED_ON = {
    "sentiment": ("semeval-sentiment", "review-sentences"),
    "emotion": ("semeval2018-emotion", "goemotions"),
    "abuse": ("olid", "formspring", "edos", "written", "harmless reviews"),
    "harm": ("written", "harmless reviews"),
    "emoji": ("emoji",),
    "emoji20": ("semeval2018-emoji",),
}
# A threshold is the one with the best F1 in this range. Below it, a rare emotion would mostly be wrong, more
# harmless mentions of an identity would be flagged, and mere profanity would be called hate.
THRESHOLD_RANGES = {"emotion": (0.3, 1), "abuse": ((0.35, 0.35, 0.45), 1), "harm": (0.2, 0.6)}
