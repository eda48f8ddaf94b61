"""Make text/lexicon.parquet: `python -m recipes.lexicon`. It takes a few minutes of one core.

For each common English word, it holds the word's frequency, its family of forms, whether it can name a
topic, and the families that mean nearly the same.
"""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import wordfreq
from nltk.stem.snowball import EnglishStemmer
from sklearn.linear_model import LogisticRegression
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from moodring.text.lexicon import FILE, FILLER, MOOD, SUBJECT
from moodring.workflows.topics.encoder import Encoder

WORDS = 24_000
_SAME_FAMILY = 0.62  # "customer" and "custom" share a stem, and little else
_INFLECTED = 0.3  # enough for a word that only adds a regular ending
_SYNONYMS = 0.8
_MOODY = 0.8
# With the language check off, or a user's own model, other languages' commonest words come through.
_LANGUAGES, _FOREIGN_WORDS, _RARE_IN_ENGLISH = ("es", "fr", "de", "pt", "it", "nl", "id"), 120, 3.9


def lines_of(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def listed(name: str) -> list[str]:
    return [word for line in lines_of(name) for word in line]


def families_of(words: list[str], vectors: np.ndarray) -> np.ndarray:
    """Each word's family is the number of its commonest form."""
    stemmer, families = EnglishStemmer(), np.arange(len(words))
    members: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        earlier = members.setdefault(stemmer.stem(word), [])
        regular = [_bare(word) == _bare(words[other]) for other in earlier]
        margins = vectors[earlier] @ vectors[at] - np.where(regular, _INFLECTED, _SAME_FAMILY)
        if earlier and margins.max() >= 0:
            families[at] = families[earlier[margins.argmax()]]
        earlier.append(at)
    return families


def _bare(word: str) -> str:
    return re.sub(r"(e|e?s|ed|ing)$", "", word)


def roles_of(
    words: list[str], vectors: np.ndarray, families: np.ndarray, seeds: dict[str, int]
) -> np.ndarray:
    """A listed word has its role and lends it to its family. A classifier finds other words of mood."""
    given = np.array([seeds.get(word, -1) for word in words])
    lent = np.full(len(words), -1)
    for role in (FILLER, MOOD, SUBJECT):
        lent[families[given == role]] = role
    given = np.where(given >= 0, given, lent[families])
    valences = SentimentIntensityAnalyzer().lexicon
    strength = np.array([abs(valences.get(word, 0)) for word in words])
    features = np.column_stack([vectors, strength / 8])
    known = (given == MOOD) | (given == SUBJECT) | ((strength == 0) & (np.arange(len(words)) % 8 == 0))
    classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=500)
    moody = classifier.fit(features[known], given[known] == MOOD).predict_proba(features)[:, 1] > _MOODY
    spelled = set(words)
    is_adverb = [
        word.endswith("ly")
        and not spelled.isdisjoint([word[:-2], word[:-1] + "e", word[:-3] + "y", word[:-4]])
        for word in words
    ]
    empty = np.array(is_adverb) | np.array([len(word) < 3 or "'" in word for word in words])
    return np.where(given >= 0, given, np.select([moody, empty], [MOOD, FILLER], SUBJECT))


def synonyms_of(
    words: list[str], vectors: np.ndarray, families: np.ndarray, roles: np.ndarray
) -> list[list[int]]:
    """For the first word of each family of subjects, the families that mean nearly the same."""
    heads = np.unique(families[roles == SUBJECT])
    found: list[set[int]] = [set() for _ in words]
    for some in np.array_split(heads, 20):
        for head, likeness in zip(some, vectors[some] @ vectors[heads].T, strict=True):
            found[head].update(heads[likeness >= _SYNONYMS].tolist())
    for line in lines_of("synonyms"):
        same = {int(families[words.index(word)]) for word in line}
        for head in same:
            found[head] |= same
    return [sorted(near - {head}) for head, near in enumerate(found)]


def main() -> None:
    foreign = [word for language in _LANGUAGES for word in wordfreq.top_n_list(language, _FOREIGN_WORDS)]
    seeds = {word: FILLER for word in foreign if wordfreq.zipf_frequency(word, "en") < _RARE_IN_ENGLISH}
    for name, role in (("fillers", FILLER), ("moods", MOOD), ("subjects", SUBJECT), ("synonyms", SUBJECT)):
        seeds |= dict.fromkeys(listed(name), role)
    common = [word for word in wordfreq.top_n_list("en", WORDS) if not word.endswith("'s")]
    words = [word for word in dict.fromkeys([*common, *seeds]) if word.replace("'", "").isalpha()]
    vectors = Encoder()(words)
    families = families_of(words, vectors)
    roles = roles_of(words, vectors, families, seeds)
    columns = {
        "word": words,
        "zipf": pa.array([round(10 * wordfreq.zipf_frequency(word, "en")) for word in words], pa.int8()),
        "family": pa.array(families, pa.int16()),
        "role": pa.array(roles, pa.int8()),
        "synonyms": pa.array(synonyms_of(words, vectors, families, roles), pa.list_(pa.int16())),
    }
    pq.write_table(pa.table(columns), FILE, compression="zstd", compression_level=19, use_dictionary=False)


if __name__ == "__main__":
    main()
