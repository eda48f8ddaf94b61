"""Found and described topics beside people's labels: `python -m benchmarks.topics`.

A model is made from a set's training texts, without their labels, and scored on its test texts.
"""

import re
import time
from functools import partial

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score, f1_score
from sklearn.pipeline import make_pipeline

import moodring
from benchmarks.tables import table
from benchmarks.topic_sets import aspects, intents
from moodring.workflows.topics.described import keyword_hits, read_topics

COUNT = 10
FOUND = {
    "Restaurant reviews": partial(aspects, "restaurant"),
    "Laptop reviews": partial(aspects, "laptop"),
    "Bank questions, ten intents": partial(intents, count=COUNT),
}
# For each topic: its name, its keywords, and a pattern for the labels that it stands for.
DESCRIBED = {
    "Restaurant reviews": (
        FOUND["Restaurant reviews"],
        [
            ("service", ["waiter", "staff", "rude", "wait"], "service"),
            ("atmosphere", ["decor", "music", "noisy"], "ambience"),
            ("drinks", ["wine", "beer", "cocktail"], "drinks"),
            ("food", ["dish", "delicious", "taste", "menu"], "food"),
        ],
    ),
    "Laptop reviews": (
        FOUND["Laptop reviews"],
        [
            ("screen", ["display", "bright", "resolution"], "display"),
            ("keyboard", ["keys", "typing"], "keyboard"),
            ("battery", ["charge", "hours"], "battery"),
            ("customer support", ["warranty", "service", "repair"], "support"),
        ],
    ),
    "Bank questions": (
        intents,
        [
            ("exchange rates", ["currency", "rate"], "exchange"),
            ("topping up", ["top up", "add money"], "top_up|topping"),
            ("identity check", ["verify", "passport", "id"], "identity"),
            ("bank transfer", ["sent", "recipient"], "transfer"),
            ("cash withdrawal", ["atm", "withdraw"], "withdrawal|atm|cash_received|swallowed"),
        ],
    ),
}


def answers(texts, test, **options):
    """The model's answers for the test texts, and the CPU seconds that it took to make."""
    start = time.process_time()
    model = moodring.find_topics(texts, **options)
    return model.predict(test)["topic"].to_pylist(), round(time.process_time() - start)


def found(name):
    (texts, _), (test, labels) = (zip(*FOUND[name](split), strict=True) for split in ("train", "test"))
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    peer = make_pipeline(words, KMeans(COUNT, n_init=10, random_state=0)).fit(texts)
    ours, seconds = answers(texts, test, count=COUNT)
    scores = (adjusted_mutual_info_score(labels, given) for given in (peer.predict(test), ours))
    return name, len(texts), *scores, seconds


def described(name):
    read, topics = DESCRIBED[name]
    (texts, _), (test, labels) = (zip(*read(split), strict=True) for split in ("train", "test"))
    keywords = {topic: words for topic, words, _ in topics}
    gold = [next((topic for topic, _, own in topics if re.search(own, label)), "other") for label in labels]
    hits = keyword_hits(test, read_topics(keywords))
    matched = np.where(hits.any(axis=1), np.array(list(keywords))[hits.argmax(axis=1)], "other")
    ours, seconds = answers(texts, test, topics=keywords)
    return name, len(texts), *(f1_score(gold, given, average="macro") for given in (matched, ours)), seconds


def main() -> None:
    last = ["moodring", "CPU seconds"]
    print(table(["Ten found topics", "Messages", "k-means on tf-idf", *last], map(found, FOUND)), flush=True)
    print(table(["Described topics", "Messages", "Keywords alone", *last], map(described, DESCRIBED)))


if __name__ == "__main__":
    main()
