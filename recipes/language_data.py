"""The word frequencies and texts that the language check learns from.

Other languages come from the Spanish tweets of SemEval-2018 Task 2, and from the lists in the `wordfreq`
package (Speer 2022: code Apache-2.0, data CC BY-SA 4.0), which draw on subtitles, social media and the web.
"""

import unicodedata
import zlib
from collections import Counter
from pathlib import Path

import regex
import wordfreq
from anyascii import anyascii

from moodring.text.census import count_words
from moodring.text.texts import Texts
from recipes import corpus

Frequencies = dict[str, float]  # each word in normal form, with its share of running text

SPANISH = "semeval2018-emoji/es"
CREDITS = {SPANISH: "Barbieri et al. 2018", "wordfreq": "Speer 2022 (CC BY-SA 4.0)"}
# Kinds of English. A word is as English as it is in the kind that uses it most, so no dialect is outvoted.
VARIETIES = (
    ("sentiment140", "semeval-sentiment"),
    ("tweets-with-emoji-2023", "tweets-with-emoji-2018"),
    ("semeval2018-emoji",),
    ("davidson",),
    ("formspring",),
    ("olid", "edos", "hatemoji", "cyberbullying"),
    ("goemotions", "review-sentences"),
)
ROMANISED = ("hi", "ru")  # often typed in Latin letters
_LATIN_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}']*")
_ACCENTS = regex.compile(r"\p{M}")
_BEFORE_CONSONANT = regex.compile("(?<=[क-ह])(?=[क-ह])")  # where Devanagari leaves out a short a
_NASAL = regex.compile("[ँं]")
_UNSTROKED = str.maketrans("łıđø", "lido")


def is_held_out(text: str) -> bool:
    """A fifth of the training texts is kept for choosing the settings."""
    return zlib.crc32(text.encode(errors="ignore")) % 5 == 0


def training_texts(work: Path, name: str, most: int) -> list[str]:
    examples = corpus.examples(work, name)
    return [each.text for each in examples[:: -(-len(examples) // most)] if not is_held_out(each.text)]


def frequencies_in(texts: list[str]) -> Frequencies:
    """One use of each word is discounted, since in a small set it says little."""
    counts = count_words(Texts.from_strings(texts))
    words = {word: count for word, count in counts.items() if _LATIN_WORD.fullmatch(word)}
    total = sum(words.values())
    return {word: (count - 1) / total for word, count in words.items() if count > 1}


def listed_languages() -> list[str]:
    """Those in Latin letters, other than English."""
    return [
        language
        for language in sorted(wordfreq.available_languages("small"))
        if language != "en" and _LATIN_WORD.fullmatch(max(_listed(language), key=_listed(language).get))
    ]


def listed_frequencies(language: str, unaccented: float) -> Frequencies:
    """`unaccented` is the share of words that people type without their accents."""
    shares: Counter[str] = Counter()
    for word, share in _listed(language).items():
        if word.isascii():
            shares[word] += share
        else:
            normal = unicodedata.normalize("NFKD", word)
            shares[normal] += share * (1 - unaccented)
            shares[_ACCENTS.sub("", normal).translate(_UNSTROKED)] += share * unaccented
    return {word: share for word, share in shares.items() if _LATIN_WORD.fullmatch(word)}


def romanised_frequencies(language: str) -> Frequencies:
    """People differ on which of Hindi's unwritten vowels and nasals they spell, so each way is counted."""
    shares: Counter[str] = Counter()
    for word, share in _listed(language).items():
        voiced = {_BEFORE_CONSONANT.sub("a", word, count=count) for count in (0, 1)}
        spellings = {_NASAL.sub(nasal, each) for each in (word, *voiced) for nasal in ("", "n")}
        for spelling in sorted(spellings) if not word.isascii() else ():
            shares[anyascii(spelling).lower().replace("'", "")] += share / len(spellings)
    return {word: share for word, share in shares.items() if _LATIN_WORD.fullmatch(word)}


def highest(lists: list[Frequencies]) -> Frequencies:
    merged: Frequencies = {}
    for frequencies in lists:
        merged |= {word: share for word, share in frequencies.items() if share > merged.get(word, 0)}
    return merged


def _listed(language: str) -> Frequencies:
    return wordfreq.get_frequency_dict(language, "small")
