"""Lower-case tweet tokens, for the families that read whole words, and lists of them as tensors."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from nltk.tokenize import TweetTokenizer

from moodring.text.texts import Texts

_LONGEST_RUN = 256  # NLTK's time grows faster than the length of a run without spaces
_RUN = re.compile(rf"\S{{1,{_LONGEST_RUN}}}")
# Thai, Lao, Burmese, Khmer, kana and Han have no spaces, so each character stands for a word.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)
# Runs whose tokens are plain to see, as most are: a word, mention or hashtag, and perhaps a stop.
_SIMPLE = re.compile("([@#]?[A-Za-z]{2,})([,.!?])?")
_tokenise = TweetTokenizer(match_phone_numbers=False).tokenize


def lines_of(texts: Texts) -> bytes:
    """A line of UTF-8 for each text, with a space after each of its tokens."""
    runs = (text.split() if len(text) <= _LONGEST_RUN else _RUN.findall(text) for text in texts.strings())
    return b"".join([b"".join(map(_tokens_of, own)) + b"\n" for own in runs])


def words_in(lines: bytes) -> Iterator[list[str]]:
    return map(str.split, map(bytes.decode, lines.splitlines()))


def words(text: str) -> list[str]:
    return lines_of(Texts.of(text)).decode().split()


def line_of(tokens: Iterable[str]) -> bytes:
    return " ".join([*tokens, "\n"]).encode()


def forget_runs() -> None:
    """For timing: a text that was read before is read faster."""
    _tokens_of.cache_clear()


@lru_cache(1 << 16)  # most runs have been seen before, and NLTK takes many times longer than a look-up
def _tokens_of(run: str) -> bytes:
    if simple := _SIMPLE.fullmatch(run):
        return (f"{simple[1]} {simple[2]} " if simple[2] else f"{run} ").lower().encode()
    plain = unicodedata.normalize("NFC", run).replace("’", "'")
    tokens = _tokenise(_UNSPACED.sub(r" \g<0> ", plain))
    return line_of(_encodable(" ".join(tokens)).lower().split())[:-1]  # an HTML entity may name a surrogate


def _encodable(text: str) -> str:
    return text.encode(errors="ignore").decode()


def packed(strings: Iterable[str]) -> np.ndarray:
    """A JSON list, in UTF-8."""
    return np.frombuffer(
        json.dumps(list(strings), ensure_ascii=False, separators=(",", ":")).encode(), np.uint8
    )


def unpacked(tensor: np.ndarray) -> list[str]:
    strings = json.loads(tensor.tobytes())
    if not all(isinstance(string, str) for string in strings):
        raise TypeError("the vocabulary is not a list of strings")
    return list(strings)
