"""Each code point's script, for the language check."""

import unicodedata

import numpy as np
import regex

from moodring.text.scripts import BREAK, CODE_POINTS, LATIN, MARK, OTHER

_BREAK = regex.compile(r"[\0\s\"'.,:!?。、¡¿،؟۔।「」『』\p{Extended_Pictographic}]")
_SYLLABLE_END = regex.compile(r"[\p{Hangul_Syllable_Type=V}\p{Hangul_Syllable_Type=T}]")
_LATIN, _NO_SCRIPT = regex.compile(r"\p{Latin}"), regex.compile(r"\p{Script_Extensions=Common}|\p{Lm}")
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")  # Japanese mixes them within a word


def script_table() -> np.ndarray:
    table, numbers = np.full(CODE_POINTS, OTHER, np.uint8), {"LATIN": LATIN}
    for point in range(CODE_POINTS):
        character = chr(point)
        category = unicodedata.category(character)
        if category == "Co" or (category == "Cn" and point >> 12 != 0x1F):  # new emoji come in that block
            continue
        if category[0] == "M" or _SYLLABLE_END.match(character):
            table[point] = MARK
        elif _BREAK.match(character):
            table[point] = BREAK
        elif category[0] == "L" and (name := _script_name(character)):
            table[point] = numbers.setdefault(name, LATIN + len(numbers))
    return table


def _script_name(letter: str) -> str | None:
    if _EAST_ASIAN.match(letter):
        return "CJK"
    if _LATIN.match(letter):
        return "LATIN"
    return None if _NO_SCRIPT.match(letter) else unicodedata.name(letter, "UNNAMED").split()[0]
