"""Finding where a link or a mention ends, in normalised text."""

import numpy as np

from moodring.compiled.jit import branch, int64, step
from moodring.compiled.lanes import eight_bytes, first, item, load
from moodring.text.characters import LETTER, PUNCTUATION, WORDLIKE
from moodring.text.normalise import Normal

_AT, _DOT, _HYPHEN, _SLASH, _UNDERSCORE = b"@.-/_"
_LONGEST_HOST = 64  # bounds the look-ahead, which keeps time linear


def _number(letters: bytes) -> np.uint64:
    return np.uint64(int.from_bytes(letters, "little"))


_SCHEME_END, _WWW = _number(b"://"), _number(b"www.")
_COM, _ORG, _NET, _EDU, _GOV = (_number(ending) for ending in (b".com", b".org", b".net", b".edu", b".gov"))
_THREE, _FOUR = _number(b"\xff" * 3), _number(b"\xff" * 4)


@step
def run_end(kinds: np.ndarray, at: int, wanted: int) -> int:
    """The end of the run of bytes of the wanted kinds."""
    while True:
        length = first(load(kinds, at, 16) & wanted == 0)
        at += length
        if length < 16:
            return at


@step
def _is_host(normal: Normal, start: int, end: int) -> bool:
    """Without a scheme, a link needs a path or a well-known ending: "no.it" only lacks a space."""
    text, kinds = normal.text, normal.kinds
    while end - start < _LONGEST_HOST and item(kinds, end + 1) & WORDLIKE:
        joint = end
        if item(text, joint) != _DOT and item(text, joint) != _HYPHEN:
            break
        end = run_end(kinds, joint + 1, int64(WORDLIKE))
        if item(text, joint) == _DOT and item(kinds, joint + 1) & LETTER:
            ending = eight_bytes(text, joint) & _FOUR
            if end - joint == 4 and ending in (_COM, _ORG, _NET, _EDU, _GOV):
                return True
            if end - joint > 2 and item(text, end) == _SLASH:
                return True
    return False


@branch
def link_end(normal: Normal, start: int, end: int) -> int:
    """The end of the link that opens with the word from `start` to `end`, or 0 if there is none."""
    if (
        eight_bytes(normal.text, end) & _THREE == _SCHEME_END
        or (eight_bytes(normal.text, start) & _FOUR == _WWW and item(normal.kinds, end + 1) & WORDLIKE)
        or _is_host(normal, start, end)
    ):
        return run_end(normal.kinds, end, int64(WORDLIKE | PUNCTUATION))
    return 0


@step
def in_name(normal: Normal, at: int) -> bool:
    return item(normal.kinds, at) & WORDLIKE != 0 or item(normal.text, at) == _UNDERSCORE


@step
def name_end(normal: Normal, at: int) -> int:
    """The end of a user's name, such as `ada_l`, `ada.bsky.social` or `ada@my-host.org`."""
    while True:
        at = run_end(normal.kinds, at, int64(WORDLIKE))
        byte = item(normal.text, at)
        if not (byte == _UNDERSCORE or (byte in (_DOT, _HYPHEN, _AT) and in_name(normal, at + 1))):
            return at
        at += 1
