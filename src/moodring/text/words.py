"""Cutting normalised text into words, and telling what each one is."""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import eight_bytes, item
from moodring.text.addresses import in_name, link_end, name_end, run_end
from moodring.text.characters import DIGIT, JOINER, LETTER, LOWER, PUNCTUATION, SPACE, SYMBOL, UPPER, WORDLIKE
from moodring.text.normalise import Normal

# A word's role.
PLAIN = 0
SHOUTED = 1  # the first of a run of words in capitals
TAGGED = 2  # a hashtag, or one part of `#OneLikeThis`
SIGN = 3  # punctuation, an emoticon or a symbol
MENTION = 4
LINK = 5

_AT, _HASH, _APOSTROPHE, _HYPHEN, _SLASH, _LESS, _THREE, _S, _U = b"@#'-/<3su"
_COLON, _SEMICOLON, _EQUALS = b":;="
_FLAG_LETTER, _FIRST_THREE = (
    np.uint64(0x879FF0),
    np.uint64(0xFFFFFF),
)  # how regional indicators start in UTF-8
_JOINER_SIZE = 3
_EMOJI_LEADS = (0xE2, 0xF0)  # in UTF-8. Scripts that are written without spaces have others


@step
def character_size(lead: int) -> int:
    return 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)


@step
def _is_possessive(normal: Normal, at: int) -> bool:
    return item(normal.text, at + 1) == _S and not item(normal.kinds, at + 2) & WORDLIKE


@branch
def _punctuated_word(normal: Normal, start: int, end: int) -> tuple[int, int]:
    """A word that runs into punctuation may be a link, Reddit's `u/name` or a contraction."""
    link = link_end(normal, start, end)
    if link:
        return link, LINK
    if end - start == 1 and item(normal.text, start) == _U and item(normal.text, end) == _SLASH:
        name = name_end(normal, end + 1)
        if name - end > 3:
            return name, MENTION
    while item(normal.text, end) == _APOSTROPHE and item(normal.kinds, end + 1) & LETTER:
        if _is_possessive(normal, end):
            break
        end = run_end(normal.kinds, end + 1, int64(WORDLIKE))
    return end, PLAIN


@step
def _follows_word(normal: Normal, at: int) -> bool:
    return at > 0 and item(normal.kinds, at - 1) & WORDLIKE != 0


@step
def _opens_mention(normal: Normal, at: int) -> bool:
    return item(normal.text, at) == _AT and in_name(normal, at + 1) and not _follows_word(normal, at)


@step
def _emoticon_end(normal: Normal, start: int, end: int) -> int:
    """Take in the letter of `:D` or `;-p`, or the digit of `<3` or `</3`."""
    text = normal.text
    last = item(text, end - 1)
    eyes = item(text, end - 2) if end - start > 1 and last in (_HYPHEN, _APOSTROPHE, _SLASH) else last
    face = eyes in (_COLON, _SEMICOLON, _EQUALS) and item(normal.kinds, end) & LETTER != 0
    if not (face or (eyes == _LESS and item(text, end) == _THREE)):
        return end
    after = end + 1
    while item(text, after) == item(text, end):
        after += 1
    return end if item(normal.kinds, after) & WORDLIKE else after


@step
def _punctuation(normal: Normal, start: int) -> tuple[int, int]:
    if _opens_mention(normal, start):
        return name_end(normal, start + 1), MENTION
    if item(normal.text, start) == _APOSTROPHE and _is_possessive(normal, start):
        return start + 2, SIGN
    end = start + 1
    while item(normal.kinds, end) == PUNCTUATION:
        if _opens_mention(normal, end) or (item(normal.text, end) == _HASH and in_name(normal, end + 1)):
            break
        end += 1
    return _emoticon_end(normal, start, end), SIGN


@step
def _symbol_end(normal: Normal, start: int) -> int:
    text, kinds = normal.text, normal.kinds
    if eight_bytes(text, start) & _FIRST_THREE == _FLAG_LETTER == eight_bytes(text, start + 4) & _FIRST_THREE:
        return start + 8
    end = start + character_size(item(text, start))
    while item(kinds, end) == JOINER and item(kinds, end + _JOINER_SIZE) == SYMBOL:
        if item(text, start) not in _EMOJI_LEADS:
            break
        end += _JOINER_SIZE + character_size(item(text, end + _JOINER_SIZE))
    return end


@step
def _tag_part_end(kinds: np.ndarray, start: int) -> int:
    if item(kinds, start) == DIGIT:
        return run_end(kinds, start, int64(DIGIT))
    capitals = run_end(kinds, start, int64(UPPER))
    return run_end(kinds, capitals, int64(WORDLIKE & ~UPPER & ~DIGIT))


@step
def find_words(normal: Normal, size: int, words: np.ndarray) -> int:
    """Fill rows of `words` with start, end and role, and return how many."""
    text, kinds = normal.text, normal.kinds
    at, count, tag_end, shouting = int64(0), int64(0), int64(0), False
    while at < size:
        kind = item(kinds, at)
        if at < tag_end:
            end, role = _tag_part_end(kinds, at), TAGGED
        elif kind & WORDLIKE:
            end, role = run_end(kinds, at, int64(WORDLIKE)), PLAIN
            if (item(kinds, end) == PUNCTUATION) & (item(kinds, end + 1) & (WORDLIKE | PUNCTUATION) != 0):
                end, role = _punctuated_word(normal, at, end)
            capitals = (kind & item(kinds, end - 1) == UPPER) & (end - at > 1) & (role == PLAIN)
            role += SHOUTED * (capitals & (not shouting))
            shouting = capitals | (shouting & (item(kinds, end - 1) != LOWER) & (role == PLAIN))
        elif kind == PUNCTUATION:
            end, role = _punctuation(normal, at)
            if item(text, end - 1) == _HASH:
                tag_end = run_end(kinds, end, int64(WORDLIKE))
        elif kind == SYMBOL:
            end, role = _symbol_end(normal, at), SIGN
        else:
            at += 1
            continue
        words[count, 0], words[count, 1], words[count, 2] = at, end, role
        count += 1
        at = end + (item(kinds, end) == SPACE)
    return count
