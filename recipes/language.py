"""The language check's stage: how strongly each token and each common word speaks against English.

It needs the vocabulary, and nothing of the network.
"""

from collections import defaultdict
from heapq import nlargest
from itertools import compress
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from moodring.engine.evidence import ANY, STEPS, Evidence, Rules, fingerprints
from moodring.engine.language import LanguageCheck
from moodring.engine.statuses import UNSUPPORTED_LANGUAGE
from moodring.families.fast.scorer import FastScorer
from moodring.model.model import Model
from moodring.text.pieces import FIRST_BUCKET, RESERVED
from moodring.text.scripts import LATIN
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary
from recipes import language_data as data
from recipes.language_data import Frequencies
from recipes.scripts import script_table
from recipes.words import read_vocabulary

FILE = "language.safetensors"


class LanguageSettings(NamedTuple):
    """Chosen with `python -m benchmarks.language --split validation`."""

    texts: int = 250_000  # of each set, at most
    unaccented: float = 0.3
    english_words: int = 30_000
    foreign_words: int = 6_000  # of each language
    rare_english: float = 1e-6  # the frequency that is added to every word's
    rare_foreign: float = 2e-6
    most_odds: float = 5.0  # that one word or token can give, either way
    english_weight: float = 1.5  # a text that mixes English with another language should be read
    rare_token: float = 1e-6
    token_discount: float = 1.75  # taken from every token's log-odds, so that less English needs weighing
    rules: Rules = Rules(
        threshold=6.0,
        enough_words=4.5,
        shortfall=7.0,
        name_weight=0.6,
        tag_weight=0.3,
        unlisted=2.0,
        script_word=6.0,
        script_letter=1.5,
        latin_word=1.0,
    )


TUNED = LanguageSettings()


def build(work: Path, target: Path) -> None:
    vocabulary, scripts = read_vocabulary(work), script_table()
    foreign = {name: data.listed_frequencies(name, TUNED.unaccented) for name in data.listed_languages()}
    foreign |= {name: data.romanised_frequencies(name) for name in data.ROMANISED}
    tweets = data.frequencies_in(data.training_texts(work, data.SPANISH, TUNED.texts))
    foreign["es"] = data.highest([foreign["es"], tweets])
    listed_english = data.listed_frequencies("en", TUNED.unaccented)

    # Some tweets of the English sets are not English. A check that knows only the lists finds them.
    rough = LanguageCheck(learn(vocabulary, scripts, listed_english, [*foreign.values()], TUNED), TUNED.rules)
    varieties = [listed_english]
    for names in data.VARIETIES:
        texts = [text for name in names for text in data.training_texts(work, name, TUNED.texts)]
        varieties.append(data.frequencies_in(passed(rough, vocabulary, texts)))
    evidence = learn(vocabulary, scripts, data.highest(varieties), [*foreign.values()], TUNED)
    target.write_bytes(save(evidence._asdict()))


def with_language_check(work: Path, model: Model) -> Model:
    scorer, check = model.scorer, LanguageCheck(Evidence(**load_file(work / FILE)), TUNED.rules)
    if scorer.vocabulary.entries != read_vocabulary(work).entries:
        raise ValueError(f"the model's vocabulary is not the one in {work}")
    checking = FastScorer(scorer.vocabulary, scorer.weights, scorer.windowing, check)
    return Model(checking, model.tasks.values(), {**model.about, "language_check": data.CREDITS})


def learn(
    vocabulary: Vocabulary,
    scripts: np.ndarray,
    english: Frequencies,
    foreign: list[Frequencies],
    tuned: LanguageSettings,
) -> Evidence:
    starts = np.flatnonzero(np.diff(scripts.astype(int), prepend=-1))
    return Evidence(
        _token_odds(vocabulary, scripts, english, foreign, tuned),
        *_word_entries(english, foreign, tuned),
        np.diff(starts, append=len(scripts)).astype(np.int32),
        scripts[starts],
    )


def passed(check: LanguageCheck, vocabulary: Vocabulary, strings: list[str]) -> list[str]:
    statuses, _ = check.read(Texts.from_strings(strings), vocabulary)
    return list(compress(strings, statuses != UNSUPPORTED_LANGUAGE))


def _token_odds(
    vocabulary: Vocabulary,
    scripts: np.ndarray,
    english: Frequencies,
    foreign: list[Frequencies],
    tuned: LanguageSettings,
) -> np.ndarray:
    def shares(frequencies: Frequencies) -> np.ndarray:
        ids, bounds = vocabulary.encode(Texts.from_strings(frequencies))
        weights = np.repeat(list(frequencies.values()), np.diff(bounds))
        return np.bincount(ids, weights, len(vocabulary)) + tuned.rare_token

    odds = np.log(np.max([shares(each) for each in foreign], axis=0) / shares(english)) - tuned.token_discount
    steps = np.rint(odds.clip(-tuned.most_odds, tuned.most_odds) * STEPS).astype(np.int8)
    # Signs and digits say nothing. What may be another script always earns its text a closer look.
    highest = np.array([max(scripts[ord(character)] for character in entry) for entry in vocabulary.entries])
    steps[:FIRST_BUCKET] = steps[RESERVED:][highest < LATIN] = 0
    steps[FIRST_BUCKET:RESERVED] = steps[RESERVED:][highest > LATIN] = np.iinfo(np.int8).max
    return steps


def _word_entries(
    english: Frequencies, foreign: list[Frequencies], tuned: LanguageSettings
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    def steps(word: str, share: float) -> int:
        odds = log((share + tuned.rare_foreign) / (english.get(word, 0) + tuned.rare_english))
        return round(min(abs(odds), tuned.most_odds) * (1 if odds > 0 else -tuned.english_weight) * STEPS)

    gains: dict[str, dict[int, int]] = defaultdict(dict)
    for language, frequencies in enumerate(foreign, ANY + 1):
        for word in nlargest(tuned.foreign_words, frequencies, frequencies.get):
            gains[word][language] = steps(word, frequencies[word]) - steps(word, 0)
    words = list(dict.fromkeys([*nlargest(tuned.english_words, english, english.get), *gains]))
    keys, firsts = np.unique(fingerprints(words), return_index=True)
    entries = [
        (key, *entry)
        for key, word in zip(keys.tolist(), (words[first] for first in firsts), strict=True)
        for entry in {ANY: steps(word, 0), **gains[word]}.items()
    ]
    keys, languages, odds = np.array(entries).T
    return keys.astype(np.uint32), languages.astype(np.uint8), odds.astype(np.int8)
