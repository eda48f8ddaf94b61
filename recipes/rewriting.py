"""Changes to a text that leave its labels as they were."""

import re
from functools import cache
from importlib import import_module

from anyascii import anyascii
from faker.config import AVAILABLE_LOCALES
from numpy.random import Generator

from recipes import pictures
from recipes.rudeness import WORD

_TYPO_SHARE, _DISGUISE_SHARE = 0.15, 0.7  # of a text's words, and of its rude ones
_SOUNDALIKES = {
    **{"f": ["ph"], "ck": ["k", "q", "cc", "kk"], "c": ["k"], "s": ["z"], "u": ["v", "oo"]},
    **{"i": ["y", "ee", "ia"], "er": ["a", "ur"], "ing": ["in"]},
}
_STAND_IN_NAME = re.compile(r"\b(?:Tom|Mary|John)\b|@\w+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_NAME = re.compile(r"[A-Za-z]{3,}")
_ADDRESSES = ("{name}, {text}", "{text} {name}", "{name} {text}", "{text}, {name}", "{name}: {text}")
_PUNCTUATION = re.compile(r"[.,!?'’](?!\w\w\w)")


def choice(options, random: Generator):
    return options[random.integers(len(options))]


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text)]


def varied(text: str, rude: frozenset[str], random: Generator) -> str:
    """As another person might have typed it."""
    rewrites = (
        *(lambda: misspelt(text, rude, random),) * 4,
        lambda: _PUNCTUATION.sub("", text.lower()),
        lambda: _PUNCTUATION.sub("", text.lower()),
        lambda: text.upper() if random.random() < 0.5 else text.rstrip(".") + choice(".!", random),
        lambda: run_together(text, random),
        lambda: with_name(text, choice(names(), random), random),
        lambda: f"{text} {choice(plain_emoji(), random)}",
    )
    return choice(rewrites, random)()


def misspelt(text: str, rude: frozenset[str], random: Generator) -> str:
    """By accident, or to slip past a filter. Only a rude word gets stars, so that stars come to mean one."""

    def changed(found: re.Match[str]) -> str:
        word = found[0]
        is_rude = word.lower() in rude
        if len(word) < 4 - is_rude or random.random() >= (_DISGUISE_SHARE if is_rude else _TYPO_SHARE):
            return word
        at = random.integers(1, len(word) - 1)
        before, letter, after = word[:at], word[at], word[at + 1 :]
        spellings = [before + after, before + letter * 2 + after, before + after[0] + letter + after[1:]]
        if is_rude:
            stars = (
                before + "*" + after,
                word[0] + "*" * (len(word) - 2) + word[-1],
                word[0] + "*" + word[2:],
            )
            spellings += [*stars, word[:1] + "**" + word[3:], before + choice("#%@!x_", random) + after]
            spellings += [f"{before} {letter}{after}", word + word[-1], re.sub(r"(?<=.)[aeiou]", "", word)]
            spellings += [
                word.replace(old, new, 1) for old, news in _SOUNDALIKES.items() if old in word for new in news
            ]
        return choice(spellings, random)

    return WORD.sub(changed, text)


def run_together(text: str, random: Generator) -> str:
    """A few neighbouring words lose their spaces, or get one after each letter."""
    words = text.split()
    start = random.integers(max(len(words) - 2, 1))
    end = start + random.integers(2, 6)
    letters = "".join(WORD.findall("".join(words[start:end]).lower()))
    return " ".join([*words[:start], choice(("", "", " "), random).join(letters), *words[end:]])


def with_name(text: str, name: str, random: Generator) -> str:
    other = choice(names(), random)
    name = choice((name, name, name.lower(), f"{name} {other}", f"{other} {name}"), random)
    named, count = _STAND_IN_NAME.subn(name, text, count=1)
    return named if count else choice(_ADDRESSES, random).format(name=name, text=text)


@cache
def names() -> list[str]:
    """First and last names of many countries in Latin letters, from the Faker package."""
    found = set()
    for locale in AVAILABLE_LOCALES:
        try:
            provider = import_module(f"faker.providers.person.{locale}").Provider
        except ModuleNotFoundError:
            continue
        for field in ("first_names", "last_names", "first_romanized_names", "last_romanized_names"):
            listed = getattr(provider, field, ())
            own = [] if isinstance(listed, property) else sorted(listed)
            found.update(anyascii(name).title() for name in own[:: 1 + len(own) // 1500])
    return sorted(name for name in found if _NAME.fullmatch(name))


@cache
def plain_emoji() -> list[str]:
    """People, things and flags: those that say little of a message's mood."""
    moods = {*pictures.LABELS, pictures.OBSCENE} - {*pictures.THINGS}
    faces = range(0x1F600, 0x1F645), range(0x1F910, 0x1F930), range(0x1F970, 0x1F97B), range(0x1F48B, 0x1F4A0)
    return [
        picture
        for picture in pictures.every()
        if picture not in moods and not any(ord(picture[0]) in block for block in faces)
    ]
