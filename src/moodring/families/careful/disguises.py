"""Giving the large model the words that the tokeniser finds behind disguises such as "l o s e r"."""

from functools import lru_cache
from itertools import pairwise

from moodring.text.characters import FIRST_VERSION
from moodring.text.pieces import MENTION, RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary


def undisguised(texts: list[str], vocabulary: Vocabulary) -> list[str]:
    """A text that hides a word is spelled again from its tokens. Any other keeps its case and spacing."""
    encoded, plain = Texts.from_strings(texts), []
    for text, ids, literal in zip(
        texts, _rows(vocabulary, encoded), _rows(_literal(vocabulary), encoded), strict=True
    ):
        found = [
            vocabulary.entries[token - RESERVED] for token in set(ids) - set(literal) if token >= RESERVED
        ]
        hides_a_word = any(word.isalpha() and word not in text.lower() for word in found)
        plain.append(spelled(ids, vocabulary) if hides_a_word else text)
    return plain


@lru_cache(1)
def _literal(vocabulary: Vocabulary) -> Vocabulary:
    """The same entries under the tokeniser's first rules, which see through no disguise."""
    return Vocabulary(vocabulary.entries, FIRST_VERSION)


def _rows(vocabulary: Vocabulary, texts: Texts) -> list[list[int]]:
    ids, bounds = vocabulary.encode(texts)
    return [ids[start:end].tolist() for start, end in pairwise(bounds)]


def spelled(ids: list[int], vocabulary: Vocabulary) -> str:
    """An entry that starts with a space continues the word before it."""
    entries = [
        "@user" if token == MENTION else vocabulary.entries[token - RESERVED]
        for token in ids
        if token >= RESERVED or token == MENTION
    ]
    return "".join(each.strip() if each[0] == " " else f" {each.strip()}" for each in entries).strip()
