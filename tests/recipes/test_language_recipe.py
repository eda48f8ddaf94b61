import numpy as np

from moodring.engine.language import LanguageCheck
from moodring.text.scripts import CODE_POINTS, LATIN, OTHER
from moodring.text.tokeniser import Vocabulary
from recipes.language import TUNED, learn, passed
from recipes.language_data import listed_frequencies, romanised_frequencies


def test_words_count_against_english_only_if_one_language_has_them_all():
    english = dict.fromkeys("the cat sat on a mat".split(), 0.01)
    first, second = ({f"{stem}{end}": 0.01 for end in "abcde"} for stem in ("x", "y"))
    others = [{f"z{end}": 0.01} for end in "abcde"]
    vocabulary = Vocabulary([word for words in (english, first, second, *others) for word in words])
    scripts = np.full(CODE_POINTS, OTHER, np.uint8)
    scripts[ord("a") : ord("z") + 1] = LATIN
    evidence = learn(vocabulary, scripts, english, [first, second, *others], TUNED)
    check = LanguageCheck(evidence, TUNED.rules._replace(threshold=15))
    texts = ["the cat sat on a mat", "xa xb xc xd xe", "za zb zc zd ze", "ya yb yc yd ye"]
    assert passed(check, vocabulary, texts) == [texts[0], texts[2]]


def test_words_are_listed_as_people_type_them():
    assert {"sie\u0328", "sie", "był", "byl"} <= set(listed_frequencies("pl", unaccented=0.3))
    assert {"nahi", "nhi", "nahin"} <= set(romanised_frequencies("hi"))
