"""Weighing one text's words, for English and against it.

A text is foreign if other scripts outweigh its Latin letters, or if its distinct words agree on another
language: "dat", "dem" and "yo" are each common in some language, but together only in English. Neither
changes when a text is repeated.
"""

from typing import NamedTuple

import numpy as np

from moodring.compiled.jit import int64, step
from moodring.compiled.lanes import highest, item, load
from moodring.engine.evidence import (
    ANY,
    LANGUAGES,
    STEPS,
    Rules,
    Tables,
    add_word,
    fetch_early,
    first_entry,
    odds_of,
)
from moodring.text.characters import DIGIT, LOWER, SYMBOL, UPPER
from moodring.text.decode import utf8_character
from moodring.text.encode import encode_words
from moodring.text.lookup import ABSENT, BUCKET, digest, is_new
from moodring.text.normalise import Normal
from moodring.text.pieces import Pieces
from moodring.text.scripts import LATIN, MARK, is_writing, script_of
from moodring.text.words import MENTION, SIGN, TAGGED

MOST_SLOTS = 1 << 20  # half as many distinct words are plenty to judge by
_MOST_ODDS = 128 / STEPS  # that int8 can hold
_SLASH, _BACKSLASH, _UNDERSCORE = b"/\\_"


class Room(NamedTuple):
    ids: np.ndarray  # one word's tokens
    seen: np.ndarray  # four slots for each word, up to MOST_SLOTS
    totals: np.ndarray  # [LANGUAGES + 1]: the last stays zero


@step
def _look_up(
    tables: Tables, pieces: Pieces, rules: Rules, normal: Normal, word: np.ndarray, room: Room
) -> tuple[int, float]:
    """A word's first entry, and its log-odds in any language. Its tokens speak for one that has no entry."""
    entry = first_entry(tables, normal.text, int64(word[0, 0]), int64(word[0, 1]))
    if entry != ABSENT:
        return entry, odds_of(tables, entry)
    summed = int64(0)
    for at in range(encode_words(pieces, normal, word, int64(1), room.ids, int64(0))):
        summed += item(tables.tokens, item(room.ids, at))
    return entry, min(max(summed / STEPS, -rules.unlisted), rules.unlisted)


@step
def _next_word(scripts: np.ndarray, normal: Normal, words: np.ndarray, index: int) -> tuple[int, int, int]:
    """The script, letters and last row of a word. Without spaces, a script has a row for each character."""
    script, letters = script_of(scripts, normal.text, int64(words[index, 0]), int64(words[index, 1]))
    while script > LATIN and index + 1 < len(words) and words[index + 1, 0] == words[index, 1]:
        following, more = script_of(
            scripts, normal.text, int64(words[index + 1, 0]), int64(words[index + 1, 1])
        )
        if following != script and following != MARK:
            break
        index, letters = index + 1, letters + more
    return script, letters, index


@step
def _weight(rules: Rules, normal: Normal, start: int, end: int, role: int, opens: bool) -> float:
    kinds = normal.kinds
    if role == TAGGED or (start and item(normal.text, start - 1) in (_SLASH, _BACKSLASH, _UNDERSCORE)):
        return rules.tag_weight
    capitalised = item(kinds, start) == UPPER and item(kinds, end - 1) == LOWER
    return rules.name_weight if capitalised and (not opens or item(kinds, end + 1) == UPPER) else 1.0


@step
def _slots_for(keys: int) -> int:
    size = int64(BUCKET)
    while size < 2 * keys:
        size *= 2
    return size


@step
def _in_another_language(rules: Rules, totals: np.ndarray, unlisted: float, words: int) -> bool:
    listed = item(totals, ANY) + highest(load(totals, ANY + 1, LANGUAGES))
    # Typing errors, code and noise are unlisted too, so such words can only second the listed ones.
    odds = listed + min(unlisted, max(listed, 0.0))
    return odds > rules.threshold + rules.shortfall * max(rules.enough_words - words, 0.0)


@step
def _look_ahead(tables: Tables, rules: Rules, text: np.ndarray, words: np.ndarray) -> float:
    """Start fetching the words' entries, and return the most that they can weigh against other scripts."""
    most, heaviest = 0.0, max(_MOST_ODDS, max(rules.unlisted, rules.latin_word))
    for index in range(len(words)):
        start, end = int64(words[index, 0]), int64(words[index, 1])
        if words[index, 2] >= SIGN:
            continue
        if item(tables.scripts, utf8_character(text, start, end)[0]) > LATIN:
            most += rules.latin_word  # if it goes on in another script
        else:
            fetch_early(tables, text, start, end)  # English seldom needs them, so they have left the cache
            most += heaviest
    return most * max(1.0, max(rules.name_weight, rules.tag_weight))


@step
def is_foreign(
    normal: Normal,
    words: np.ndarray,
    pieces: Pieces,
    tables: Tables,
    rules: Rules,
    room: Room,
) -> bool:
    most_latin = _look_ahead(tables, rules, normal.text, words)
    seen = room.seen[: _slots_for(len(words))]
    seen.fill(0)
    room.totals.fill(0)
    unlisted = latin = other_script = 0.0
    index, distinct, opens = int64(0), int64(0), True
    while index < len(words):
        start, role = int64(words[index, 0]), int64(words[index, 2])
        if role >= MENTION:
            index += 1
            continue
        script, letters, last = _next_word(tables.scripts, normal, words, index)
        end, kind = int64(words[last, 1]), item(normal.kinds, start)
        weight = _weight(rules, normal, start, end, role, opens)
        if script > LATIN:
            if is_writing(tables.scripts, normal, start, end, letters, opens):
                other_script += weight * max(
                    rules.script_word, rules.script_letter * letters * (kind == SYMBOL)
                )
            if other_script > most_latin:
                return True
        elif role != SIGN:
            entry, odds = int64(ABSENT), 0.0
            if script == LATIN:
                entry, odds = _look_up(tables, pieces, rules, normal, words[index:], room)
            latin += weight * max(-odds, rules.latin_word) * (kind != DIGIT)
            if 2 * distinct < len(seen) and is_new(seen, digest(normal.text, start, end, int64(0))):
                distinct += 1
                if entry == ABSENT:
                    unlisted += weight * odds
                else:
                    add_word(tables, entry, weight, room.totals)
        index, opens = last + 1, False
    return other_script > latin or _in_another_language(rules, room.totals, unlisted, distinct)
