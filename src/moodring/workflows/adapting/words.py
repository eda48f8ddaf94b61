"""From words to allow or block to the runs of tokens that spell them, plainly or in disguise."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from moodring.engine.language import LanguageCheck
from moodring.errors import MoodringError
from moodring.families.fast.adaptation import Adaptation
from moodring.families.fast.adaptation.corrections import Corrections
from moodring.families.fast.adaptation.pairs import parted
from moodring.families.fast.adaptation.word_lists import ALLOWED, BLOCKED, MARKERS, Phrase, WordLists
from moodring.families.fast.scorer import FastScorer
from moodring.files.wording import listing
from moodring.model.labels import as_list
from moodring.model.model import Model
from moodring.text.census import count_words
from moodring.text.pieces import LINK, MENTION, RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary
from moodring.training.tokens import encode
from moodring.workflows.adapting.layers import adaptation_of, columns_of, fast_part, with_fast_part

MOST_WORDS, LONGEST_PHRASE = 20_000, 100
_JUDGING = ("abuse", "harm")  # the tasks whose labels count against a message
_CALL_FOR_HELP = "self_harm"  # which no allowed word may hide
_STAND_IN = "friend"  # for an allowed word. A gap would not do: "you are a" still reads as an insult
_ODD_SPELLING = re.compile(r"[^a-z' ]|(.)\1\1")
_SHORTEST_STARRED = 4  # letters. "b*t" could be anything


def read_words(words: Iterable[str], what: str) -> list[str]:
    values = as_list(words, what)
    if not all(isinstance(word, str) for word in values):
        raise TypeError(f"{what} must hold only strings")
    kept = list(dict.fromkeys(filter(None, map(str.strip, values))))
    if len(kept) > MOST_WORDS:
        raise MoodringError(f"there are {len(kept):,} words to {what}, and the limit is {MOST_WORDS:,}")
    if long := [word for word in kept if len(word) > LONGEST_PHRASE]:
        raise MoodringError(f"a phrase to {what} is over {LONGEST_PHRASE} characters: {listing(long[:1])}")
    return kept


def with_words(model: Model, allowed: list[str], blocked: list[str]) -> Model:
    """A phrase that the model already lists takes its new side."""
    old, earlier = fast_part(model), adaptation_of(model)
    if "abuse" not in model.tasks or not model.tasks["abuse"].multi_label:
        raise MoodringError("words are allowed or blocked for the task abuse, which this model lacks")
    fast = _knowing(old, allowed + blocked)
    allow, block = _phrases(fast.vocabulary, allowed), _phrases(fast.vocabulary, blocked)
    if both := [word for phrase, word in block.items() if phrase in allow]:
        raise MoodringError(f"{listing(both)} cannot be both allowed and blocked")
    plain = dict.fromkeys(allow, ALLOWED) | dict.fromkeys(block, BLOCKED)
    verdicts = (earlier.words.verdicts if earlier.words else {}) | _disguised(fast.vocabulary, plain) | plain
    outputs = [(task.name, label) for task in model.tasks.values() for label in task.labels]
    excused = np.flatnonzero([task in _JUDGING and label != _CALL_FOR_HELP for task, label in outputs])
    stand_in = _encoded(fast.vocabulary, [_STAND_IN])[0][0]
    lists = WordLists(fast.vocabulary, verdicts, stand_in, int(columns_of(model, "abuse")[0]), excused)
    corrections = earlier.corrections and _carried_over(earlier.corrections, lists, len(fast.vocabulary))
    return with_fast_part(model, fast.adapted(Adaptation(lists, corrections)))


def is_excused(keys: np.ndarray, columns: np.ndarray, lists: WordLists | None) -> np.ndarray:
    """`[keys, columns]`: the weights by which an allowed word would count against a message after all."""
    if lists is None:
        return np.zeros((len(keys), len(columns)), bool)
    words = [phrase[0] for phrase, side in lists.verdicts.items() if side == ALLOWED and len(phrase) == 1]
    return np.outer(np.isin(parted(keys), words).any(axis=0), np.isin(columns, lists.excused))


def _carried_over(old: Corrections, lists: WordLists, tokens: int) -> Corrections:
    weights = np.where(is_excused(old.keys, old.columns, lists), np.minimum(old.weights, 0), old.weights)
    return Corrections(tokens, old.keys, old.columns, weights)


def _knowing(fast: FastScorer, phrases: list[str]) -> FastScorer:
    """With an entry for each new word, since the tokeniser sees through the disguises of its entries alone.

    A new word's vector is the mean of the pieces that spelled it.
    """
    known, weights, language = set(fast.vocabulary.entries), fast.weights, fast.language
    new = [word for word in count_words(Texts.from_strings(phrases)) if word not in known]
    if not new:
        return fast
    vectors = np.array(
        [
            (weights.embeddings[list(ids)] * weights.embedding_scales[list(ids), None]).mean(axis=0)
            for ids in _encoded(fast.vocabulary, new)
        ]
    )
    scales = np.abs(vectors).max(axis=1).clip(1e-12) / 127
    weights = weights._replace(
        embeddings=np.vstack([weights.embeddings, np.rint(vectors / scales[:, None]).astype(np.int8)]),
        embedding_scales=np.append(weights.embedding_scales, scales),
    )
    if language is not None:
        evidence = language.evidence._replace(tokens=np.pad(language.evidence.tokens, (0, len(new))))
        language = LanguageCheck(evidence, language.rules)
    ngrams = None if fast.ngrams is None else fast.ngrams.weights.with_tokens(len(new))
    return FastScorer(fast.vocabulary.extended(new), weights, fast.windowing, language, ngrams)


def _encoded(vocabulary: Vocabulary, texts: Sequence[str]) -> list[Phrase]:
    ids, bounds = encode(vocabulary, texts)
    rows = (ids[start:end].tolist() for start, end in pairwise(bounds))
    return [tuple(token for token in row if token not in MARKERS) for row in rows]


def _phrases(vocabulary: Vocabulary, words: list[str]) -> dict[Phrase, str]:
    phrases = dict(zip(_encoded(vocabulary, words), words, strict=True))
    if unread := [word for ids, word in phrases.items() if not ids or MENTION in ids or LINK in ids]:
        raise MoodringError(
            f"{listing(unread)} cannot be listed: the model reads all links alike and all mentions alike, "
            "and skips invisible characters"
        )
    return phrases


def _disguised(vocabulary: Vocabulary, verdicts: dict[Phrase, int]) -> dict[Phrase, int]:
    """Each phrase with one of its words in a disguise that the tokeniser leaves on."""
    forms: dict[int, list[Phrase]] = defaultdict(list)
    listed = {token for phrase in verdicts for token in phrase if token >= RESERVED}
    for token, form in (*_entries_in_disguise(vocabulary), *_broken_up(vocabulary, sorted(listed))):
        forms[token].append(form)
    return {
        (*phrase[:at], *form, *phrase[at + 1 :]): side
        for phrase, side in verdicts.items()
        for at, token in enumerate(phrase)
        for form in forms[token]
    }


def _entries_in_disguise(vocabulary: Vocabulary) -> Iterator[tuple[int, Phrase]]:
    """Some disguises, such as "sh1t", are so common that they have entries. What would they be without?"""
    tokens = {entry: token for token, entry in enumerate(vocabulary.entries, RESERVED) if " " not in entry}
    odd = [entry for entry in tokens if _ODD_SPELLING.search(entry)]
    plain = Vocabulary([entry for entry in tokens if not _ODD_SPELLING.search(entry)], vocabulary.version)
    for entry, ids in zip(odd, _encoded(plain, odd), strict=True):
        if len(ids) == 1 and ids[0] >= RESERVED:
            yield tokens[plain.entries[ids[0] - RESERVED]], (tokens[entry],)


def _broken_up(vocabulary: Vocabulary, tokens: list[int]) -> Iterator[tuple[int, Phrase]]:
    """Words with a star for a letter or with spaces between letters, unless those read as other words."""
    words = {token: word for token in tokens if (word := vocabulary.entries[token - RESERVED]).isalpha()}
    forms = [(token, " ".join(word)) for token, word in words.items() if len(word) > 2]
    for token, word in words.items():
        if len(word) >= _SHORTEST_STARRED:
            forms += [(token, f"{word[:at]}*{word[at + 1 :]}") for at in range(1, len(word) - 1)]
            forms.append((token, word[0] + re.sub("[aeiou]", "*", word[1:-1]) + word[-1]))
    for (token, form), ids in zip(forms, _encoded(vocabulary, [form for _, form in forms]), strict=True):
        entries = "".join(vocabulary.entries[each - RESERVED] for each in ids if each >= RESERVED)
        if "*" in entries or len(ids) == len(form.split()) > 1:
            yield token, ids
