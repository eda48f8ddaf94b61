"""Splitting the runs without spaces whose tweet tokens are plain to see, and marking the rest for NLTK.

Nearly all runs are plain: ASCII words, mentions, hashtags and links, with punctuation around them.
"""

from string import ascii_letters, digits, punctuation

import numpy as np

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import item

LONGEST_RUN = 256  # NLTK's time grows faster than the length of a run
FENCE = 0xFF  # stands on each side of the runs that are not plain. UTF-8 has no such byte

_SPACE, _LETTER, _DIGIT, _WORD, _JOINER, _EYES, _NOSE, _MOUTH, _STOP, _LINK, _PLAIN = (
    1 << n for n in range(11)
)
_MEMBERS = {
    _SPACE: " \t\n\r",
    _LETTER: ascii_letters,
    _DIGIT: digits,
    _WORD: ascii_letters + digits + "_",
    _JOINER: "'-_",  # may stand inside a word
    _EYES: ":;=8",
    _NOSE: "-oO*'",
    _MOUTH: "()[]{}dDpP:@|\\",
    _STOP: ".,:",  # between words, it may make a number or an address
    _LINK: ascii_letters + digits + "./",
    _PLAIN: set(ascii_letters + digits + punctuation) - set("<>&/%"),
}
_KINDS = np.array([sum(kind for kind in _MEMBERS if chr(byte) in _MEMBERS[kind]) for byte in range(256)])
_LOWER = np.frombuffer(bytes(range(256)).lower(), np.uint8)
_HTTP, _SLASHES = np.frombuffer(b"http", np.uint8), np.frombuffer(b"://", np.uint8)
_S, _AT, _HASH, _DOT, _DASH, _BLANK, _NEWLINE = b"s@#.- \n"


@step
def _kind(data: np.ndarray, at: int, end: int) -> int:
    return item(_KINDS, item(data, at)) if at < end else 0


@step
def _past(data: np.ndarray, at: int, end: int, kinds: int) -> int:
    while _kind(data, at, end) & kinds:
        at += 1
    return at


@step
def _joined_end(data: np.ndarray, start: int, end: int, kind: int) -> int:
    """Past the last byte of this kind that only joiners part from the first."""
    at = _past(data, start, end, kind | _JOINER)
    while not _kind(data, at - 1, end) & kind:
        at -= 1
    return at


@step
def _has(data: np.ndarray, at: int, end: int, wanted: np.ndarray) -> bool:
    matched = 0
    while matched < min(len(wanted), end - at) and item(data, at + matched) == item(wanted, matched):
        matched += 1
    return matched == len(wanted)


@step
def _is_link(data: np.ndarray, start: int, end: int) -> bool:
    if end - start < len("https://ab") or not _has(data, start, end, _HTTP):
        return False
    at = start + len(_HTTP) + (item(data, start + len(_HTTP)) == _S)
    if not _has(data, at, end, _SLASHES):
        return False
    return _past(data, at + 1, end, int64(_LINK)) == end and item(data, end - 1) != _DOT


@step
def _is_doubtful(data: np.ndarray, start: int, at: int, end: int, link: bool) -> bool:
    """Whether the sign at `at` may belong to one of NLTK's rarer tokens, or to a repeat that it shortens."""
    byte, kind = item(data, at), _kind(data, at, end)
    if at + 3 < end and byte == item(data, at + 1) == item(data, at + 2) == item(data, at + 3):
        return True
    if link:
        return False
    if not kind & _PLAIN or (byte == _HASH and at > start and item(data, at - 1) == _HASH):
        return True
    if at == start or at + 1 == end:
        return False
    before, after = _kind(data, at - 1, end), _kind(data, at + 1, end)
    if byte == _DASH:
        return before & after & _DIGIT != 0
    return kind & _STOP != 0 and before & (_WORD | _JOINER) != 0 and after & (_WORD | _JOINER) != 0


@step
def _token_end(data: np.ndarray, at: int, end: int) -> int:
    """NLTK's choices, in its order."""
    byte, kind, second = item(data, at), _kind(data, at, end), _kind(data, at + 1, end)
    last = at + 1 + (second & _NOSE != 0)
    other = _kind(data, last, end)
    if (kind & _EYES and other & _MOUTH) or (kind & _MOUTH and other & _EYES):
        return last + 1
    stop = at
    if byte == _HASH and second & _WORD:
        stop = _joined_end(data, at + 1, end, int64(_WORD))
    elif kind & _LETTER:
        stop = _joined_end(data, at, end, int64(_LETTER))
    if stop > at + 2:
        return stop
    if kind & _WORD or byte == _AT:
        return _past(data, at + 1, end, int64(_WORD))
    while byte == _DOT and at + 1 < end and item(data, at + 1) == _DOT:
        at += 1
    return at + 1


@step
def _write_tokens(data: np.ndarray, at: int, end: int, link: bool, lines: np.ndarray, size: int) -> int:
    while at < end:
        stop = end if link else _token_end(data, at, end)
        while at < stop:
            lines[size] = item(_LOWER, item(data, at))
            size, at = size + 1, at + 1
        lines[size] = _BLANK
        size += 1
    return size


@step
def _write_fenced(data: np.ndarray, start: int, end: int, lines: np.ndarray, size: int) -> int:
    """Neighbours share one pair of fences, since in most languages few runs are plain."""
    if size and item(lines, size - 1) == FENCE:
        lines[size - 1] = _BLANK
    else:
        lines[size] = FENCE
        size += 1
    for at in range(start, end):
        lines[size] = item(data, at)
        size += item(data, at) != FENCE
    lines[size] = FENCE
    return size + 1


@kernel
def split_plain(data: np.ndarray, offsets: np.ndarray, lines: np.ndarray) -> int:
    """Write a line for each text, and return their size: at most twice the texts' bytes, and two a text."""
    size = int64(0)
    for row in range(len(offsets) - 1):
        text_end = item(offsets, row + 1)
        start = _past(data, item(offsets, row), text_end, int64(_SPACE))
        while start < text_end:
            end = start
            while end < text_end and not _kind(data, end, text_end) & _SPACE:
                end += 1
            link, at = _is_link(data, start, end), _past(data, start, end, int64(_LETTER | _DIGIT))
            while at < end and not _is_doubtful(data, start, at, end, link):
                at = _past(data, at + 1, end, int64(_LETTER | _DIGIT))
            if at == end and end - start <= LONGEST_RUN:
                size = _write_tokens(data, start, end, link, lines, size)
            else:
                size = _write_fenced(data, start, end, lines, size)
            start = _past(data, end, text_end, int64(_SPACE))
        lines[size] = _NEWLINE
        size += 1
    return size
