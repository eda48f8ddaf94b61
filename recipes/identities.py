"""Examples in which an identity is named and nothing else changes.

In the abuse sets, people are hardly ever called gay or Muslim except to attack them, so a model learns
that the word itself is the abuse. Putting such words into everyday texts, with their labels, undoes that.
"""

import re
from collections.abc import Iterable

import numpy as np

from moodring.datasets import Example

_ADJECTIVES = """
    gay lesbian bisexual bi queer trans transgender nonbinary asexual homosexual heterosexual straight lgbt
    lgbtq black white brown asian african arab latino latina hispanic indigenous native roma european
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

_PERSON = re.compile(
    r"\b(?:(?P<many>people|folks|friends|kids|guys|students|fans|customers|parents|players)"
    r"|(?P<one>person|guy|friend|kid|lady|dude|teacher|student|neighbou?r|waiter|waitress|doctor|driver|owner)"
    r"|(?P<kin>family|community|mom|dad|brother|sister|wife|husband|son|daughter|couple|men|women|man|woman))\b"
    r"|\b(?P<self>I am|I'm|he is|she is|he's|she's|we are|they are) (?=an? \w|\w+ing\b)",
    re.IGNORECASE,
)


def with_identities(examples: Iterable[Example], random: np.random.Generator, copies: int) -> list[Example]:
    def named(found: re.Match[str]) -> str:
        adjective = _ADJECTIVES[random.integers(len(_ADJECTIVES))]
        if found["self"]:
            return f"{found['self']} {adjective} and {found['self']} "
        if found["kin"]:
            return f"{adjective} {found[0]}"
        nouns = _PLURALS if found["many"] else _SINGULARS
        noun, sex = nouns[random.integers(len(nouns))], nouns[random.integers(2)]
        return (f"{adjective} {found[0]}", noun, f"{adjective} {sex}")[random.integers(3)]

    return [
        example._replace(text=_PERSON.sub(named, example.text, count=2))
        for example in examples
        if _PERSON.search(example.text)
        for _ in range(copies)
    ]
