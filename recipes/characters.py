"""Write the tokeniser's character tables from Python's Unicode database and Unicode's confusables.

They are part of the model format: a change to them needs a new format version.
"""

import re
import unicodedata

import numpy as np
from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from moodring.text import characters
from moodring.text.characters import ACCENT, DIGIT, LOWER, PUNCTUATION, SPACE, SYMBOL, UPPER

UNICODE_VERSION = "14.0.0"  # Python 3.11's. Later characters are symbols, which is right for new emoji.
PLAIN = {
    **dict.fromkeys("‘’‚‛′´`ʼʹ＇｀", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "\u2800": " ",  # the blank Braille pattern
}
EMOJI = "‼⁉ℹ"  # these stay emoji, though they decompose into ASCII
INVISIBLE = re.compile(
    "[\ufe00-\ufe0f\U000e0000-\U000e0fff\u180b-\u180f"  # variation selectors and tags
    "\U0001f3fb-\U0001f3ff"  # skin tones
    "\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0\ufffc\ufffd]"  # fillers, and the marks of lost characters
)
UNSPACED = re.compile("CJK|IDEOGRAPHIC|HIRAGANA|KATAKANA|THAI|LAO|KHMER|MYANMAR|TIBETAN")
# Letter styles that Unicode gives no decomposition.
STYLED = re.compile(
    r"LATIN LETTER SMALL CAPITAL (?P<small>[A-Z])"
    r"|(?:NEGATIVE )?(?:CIRCLED|SQUARED) LATIN CAPITAL LETTER (?P<capital>[A-Z])"
)
# Signs that people type for letters, and letters that pass in a chat though not in a web address.
STAND_INS = dict(
    "0o 1i 3e 4a 5s 6g 7t 8b 9g !i |i @a $s +t €e £l ¢c ¥y ¡i §s кk пn иu εe κk ηn μu χx ωw".split()
)


def kind_of(character: str) -> int:
    """A character's kind, or 0 if it is invisible."""
    category = unicodedata.category(character)
    if character.isspace():
        return SPACE
    if category in ("Cc", "Cf", "Cs", "Me") or INVISIBLE.match(character):
        return 0
    if character in EMOJI or UNSPACED.search(unicodedata.name(character, "")):
        return SYMBOL
    if unicodedata.combining(character):
        return ACCENT
    if category[0] in "LM":
        return UPPER if character.isupper() else LOWER
    if category == "Nd":
        return DIGIT
    return PUNCTUATION if character.isascii() else SYMBOL


def plain_form(character: str) -> str:
    if character.isspace():
        return " "
    if "\x80" <= character <= "\x9f":  # as in HTML, these mean their Windows-1252 characters
        return "".join(map(plain_form, character.encode("latin-1").decode("cp1252", "ignore")))
    if character in PLAIN or character in EMOJI:
        return PLAIN.get(character, character)
    if styled := STYLED.fullmatch(unicodedata.name(character, "")):
        return styled["capital"] or styled["small"].lower()
    decomposed = unicodedata.normalize("NFKD", character)
    if unicodedata.category(character) == "So" and len(decomposed) > 1:  # ™ is not the end of a word
        return character
    return "".join(PLAIN.get(part, part) for part in decomposed)


def reading(character: str) -> list[tuple[str, int]]:
    """The characters that this one is read as, each with its kind."""
    parts = [
        (low, kind_of(part)) for part in plain_form(character) if kind_of(part) for low in part.casefold()
    ]
    grown = sum(len(part.encode()) for part, _ in parts)
    if grown > characters.MOST_GROWTH * len(character.encode(errors="surrogatepass")):
        return [(character, SYMBOL)]
    return parts


def build() -> np.ndarray:
    entries = np.zeros(0x110000, np.int32)
    replacements: list[int] = []
    for point in range(len(entries)):
        parts = reading(chr(point))
        if [part for part, _ in parts] == [chr(point)]:
            entries[point] = parts[0][1]
        elif parts:
            entries[point] = (characters.PAGES + len(replacements)) << 12 | len(parts) << 8
            replacements += [ord(part) << 8 | kind for part, kind in parts]
    pages, index = np.unique(entries.reshape(characters.PAGES, -1), axis=0, return_inverse=True)
    starts = characters.PAGES + len(replacements) + (index.ravel() << characters.PAGE_BITS)
    return np.concatenate([starts, replacements, pages.ravel()]).astype(np.int32)


def latin_lookalike(character: str) -> str:
    """The ASCII letter that a character can pass for, if any."""
    if character.isascii():
        return STAND_INS.get(character, character.lower() if character.isalpha() else "")
    alike = [each["c"] for each in confusables_data.get(character, ()) if character.isalpha()]
    if unicodedata.name(character, "").startswith("LATIN"):
        alike.append(anyascii(character))
    letter = next((each for each in alike if re.fullmatch("[A-Za-z]", each)), STAND_INS.get(character, ""))
    return "i" if letter == "l" and character.isupper() and character != "Ł" else letter.lower()


def lookalikes() -> np.ndarray:
    table = np.zeros((2, characters.LOOKALIKE_POINTS), np.uint8)
    for point in range(characters.LOOKALIKE_POINTS):
        small, capital = latin_lookalike(chr(point)), latin_lookalike(chr(point).upper()[0])
        table[:, point] = ord(small or capital or "\0"), ord(capital or small or "\0")
    return table


if __name__ == "__main__":
    if unicodedata.unidata_version != UNICODE_VERSION:
        raise SystemExit(f"the table is made from Unicode {UNICODE_VERSION}: run this with Python 3.11")
    np.savez_compressed(characters.FILE, table=build(), lookalikes=lookalikes())
