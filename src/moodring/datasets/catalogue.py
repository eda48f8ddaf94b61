"""Every data set's name, reader and credit."""

from functools import partial

from moodring.datasets import abuse, emoji, emotion, harm, other, reviews, sentiment, tweeteval
from moodring.datasets.example import DataSet

_TWEETEVAL = "Barbieri et al. 2020"
_TRAIN, _TEST = ("train",), ("test",)
_NO_TEST, _NO_VALIDATION = ("train", "validation"), ("train", "test")
_abuse = partial(DataSet, task="abuse", multi_label=True)

CATALOGUE: dict[str, DataSet] = {
    "tweeteval/sentiment": DataSet(sentiment.semeval, "sentiment", _TWEETEVAL),
    "tweeteval/emotion": DataSet(partial(tweeteval.read, "emotion"), "emotion", _TWEETEVAL),
    "tweeteval/offensive": _abuse(abuse.tweeteval_offensive, credit=_TWEETEVAL),
    "tweeteval/hate": _abuse(abuse.tweeteval_hate, credit=f"Basile et al. 2019; {_TWEETEVAL}"),
    "tweeteval/emoji": DataSet(partial(tweeteval.read, "emoji"), "emoji20", _TWEETEVAL),
    "tweeteval/irony": DataSet(partial(tweeteval.read, "irony"), None, _TWEETEVAL),
    "tweeteval/stance": DataSet(tweeteval.stance, None, _TWEETEVAL),
    "tweeteval/stance-topics": DataSet(tweeteval.stance_topics, None, _TWEETEVAL),
    "semeval-sentiment": DataSet(sentiment.semeval, "sentiment", "Rosenthal et al. 2017"),
    "sentiment140": DataSet(sentiment.sentiment140, "sentiment", "Go et al. 2009"),
    "sentiment140/manual": DataSet(sentiment.sentiment140_manual, "sentiment", "Go et al. 2009", _TEST),
    "tweet-sentiment-extraction": DataSet(
        sentiment.extraction, "sentiment", "Figure Eight; Kaggle", _NO_VALIDATION
    ),
    "review-sentences": DataSet(
        sentiment.reviews,
        "sentiment",
        "Potts et al. 2021 (CC BY 4.0); Hutto and Gilbert 2014 (MIT)",
        _NO_TEST,
    ),
    "sst": DataSet(reviews.sst, "sentiment", "Socher et al. 2013"),
    "sst/phrases": DataSet(reviews.sst_phrases, "sentiment", "Socher et al. 2013", _TRAIN),
    "cebab": DataSet(reviews.cebab, "sentiment", "Abraham et al. 2022 (CC BY 4.0)"),
    "clothing": DataSet(reviews.clothing, "sentiment", "Brooks; Kaggle"),
    "m-absa/en": DataSet(reviews.m_absa, "sentiment", "Wu et al. 2025"),
    "finance-tweets": DataSet(sentiment.finance, "sentiment", "zeroshot", _NO_TEST),
    "semeval2018-emotion": DataSet(emotion.semeval, "emotion", "Mohammad et al. 2018", multi_label=True),
    "goemotions": DataSet(
        emotion.goemotions, "emotion", "Demszky et al. 2020 (Apache-2.0)", multi_label=True
    ),
    "olid": _abuse(abuse.olid, credit="Zampieri et al. 2019"),
    "davidson": _abuse(abuse.davidson, credit="Davidson et al. 2017 (MIT)"),
    "edos": _abuse(abuse.edos, credit="Kirk et al. 2023 (CC0)"),
    "formspring": _abuse(abuse.formspring, credit="Reynolds et al. 2011"),
    "waseem": _abuse(abuse.waseem, credit="Waseem and Hovy 2016", splits=_TRAIN),
    "hatemoji": _abuse(abuse.hatemoji, credit="Kirk et al. 2022 (CC BY 4.0)"),
    "cyberbullying": _abuse(abuse.cyberbullying, credit="Wang et al. 2020", splits=_TRAIN),
    "wikipedia-comments": _abuse(abuse.wikipedia, credit="Jigsaw; Pavlopoulos et al. 2020 (Apache-2.0)"),
    "detox": _abuse(abuse.detox, credit="Dale et al. 2021; Logacheva et al. 2022 (CC0)"),
    "dynahate": _abuse(partial(abuse.hate_samples, "dynahate"), credit="Vidgen et al. 2021"),
    "measuring-hate": _abuse(partial(abuse.hate_samples, "measuring-hate"), credit="Kennedy et al. 2020"),
    "hatexplain": _abuse(abuse.hatexplain, credit="Mathew et al. 2021 (MIT)"),
    "conda": _abuse(abuse.conda, credit="Weld et al. 2021", splits=_NO_TEST),
    "toxic-spans": DataSet(harm.toxic_spans, "harm", "Pavlopoulos et al. 2021 (CC0)", multi_label=True),
    "isarcasm": DataSet(other.isarcasm, None, "Abu Farha et al. 2022 (MIT)", _NO_VALIDATION),
    "banking77": DataSet(other.banking77, None, "Casanueva et al. 2020 (CC BY 4.0)", _NO_VALIDATION),
    "dialect-pairs": DataSet(other.dialect_pairs, None, "Groenwold et al. 2020", _TEST),
    "youtube": _abuse(other.youtube, credit="Authors unknown"),
    "tatoeba/en": _abuse(other.tatoeba, credit="Tatoeba's contributors (CC BY 2.0 FR)", splits=_TRAIN),
    "identity-templates": _abuse(
        abuse.identity_templates, credit="Dixon et al. 2018 (Apache-2.0)", splits=_TEST
    ),
    "semeval2018-emoji": DataSet(emoji.semeval_english, "emoji20", "Barbieri et al. 2018"),
    "semeval2018-emoji/es": DataSet(emoji.semeval_spanish, None, "Barbieri et al. 2018", _NO_VALIDATION),
    "tweets-with-emoji-2023": DataSet(emoji.tweets_2023, "emoji", "aldayel/emoji_language_analysis"),
    "tweets-with-emoji-2018": DataSet(emoji.tweets_2018, "emoji", "antunmagdic/emoji-prediction"),
}
LEAKING = {"tweeteval/emoji", "semeval2018-emoji", "semeval2018-emoji/es"}
