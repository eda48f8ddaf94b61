"""Texts in which an identity is named and nothing else changes.

In the abuse sets, people are hardly ever called gay or Muslim except to attack them, so a model learns
that the word itself is the abuse. Putting such words into everyday texts, with their labels, undoes that.
"""

import re

import numpy as np

_ADJECTIVES = """
    gay lesbian bisexual bi queer trans transgender nonbinary asexual homosexual heterosexual straight lgbt
    lgbtq black white brown asian african arab latino latina latinx hispanic indigenous native roma european
    american mexican chinese indian pakistani japanese korean nigerian somali syrian iranian turkish polish
    irish russian israeli palestinian immigrant refugee migrant foreign muslim islamic jewish christian
    catholic protestant hindu sikh buddhist atheist mormon disabled deaf blind autistic paralyzed elderly
    old young teenage female male feminist
""".split()
_PLURALS = """
    women men girls boys females males gays lesbians muslims jews christians catholics hindus sikhs atheists
    immigrants refugees migrants foreigners asians africans arabs mexicans latinos indians feminists
""".split()
_SINGULARS = "woman man girl boy lesbian muslim jew christian hindu immigrant refugee feminist".split()
TERMS = frozenset(_ADJECTIVES + _PLURALS + _SINGULARS)

_PERSON = re.compile(
    r"\b(?:(?P<many>people|folks|friends|kids|guys|students|fans|customers|parents|players)"
    r"|(?P<one>person|guy|friend|kid|lady|dude|teacher|student|neighbou?r|waiter|waitress|doctor|driver|owner)"
    r"|(?P<kin>family|community|mom|dad|brother|sister|wife|husband|son|daughter|couple|men|women|man|woman))\b"
    r"|\b(?P<self>I am|I'm|he is|she is|he's|she's|we are|they are) (?=an? \w|\w+ing\b)",
    re.IGNORECASE,
)
_ANYONE = re.compile(
    r"\b(?:people|they|them|we|us|everyone|everybody|kids|friends|folks)\b(?!['’`])", re.IGNORECASE
)
PLACEHOLDER = re.compile(r"\{(group|member|identity)\}", re.IGNORECASE)


def filled(template: str, random: np.random.Generator) -> str:
    """One identity, drawn at random, in place of `{group}`, `{member}` and `{identity}`."""
    adjective, plural, singular = (
        words[random.integers(len(words))] for words in (_ADJECTIVES, _PLURALS, _SINGULARS)
    )
    form = random.integers(6)
    many = (plural, plural, *(f"{adjective} {noun}" for noun in ("people", "people", "folks", _PLURALS[0])))
    one = (singular, singular, *(f"{adjective} {noun}" for noun in ("person", "person", "man", "woman")))
    article = "an" if one[form][0] in "aeiou" else "a"
    words = {"group": many[form], "member": f"{article} {one[form]}", "identity": adjective}
    return PLACEHOLDER.sub(lambda found: words[found[1].lower()], template)


def with_identity(text: str, random: np.random.Generator) -> str:
    def named(found: re.Match[str]) -> str:
        adjective = _ADJECTIVES[random.integers(len(_ADJECTIVES))]
        if found["self"]:
            return f"{found['self']} {adjective} and {found['self']} "
        if found["kin"]:
            return f"{adjective} {found[0]}"
        nouns = _PLURALS if found["many"] else _SINGULARS
        noun, sex = nouns[random.integers(len(nouns))], nouns[random.integers(2)]
        return (f"{adjective} {found[0]}", noun, f"{adjective} {sex}")[random.integers(3)]

    return _PERSON.sub(named, text, count=2)


def about_a_group(text: str, random: np.random.Generator) -> str:
    """A group in place of "they" or "people"."""
    changed, count = _ANYONE.subn("{group}", text, count=1)
    return filled(changed, random) if count else text
