"""The built-in model's language check. The example messages are made up and model-labelled."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moodring
from moodring.model import file
from moodring.model.model import BUILT_IN

DECLINED = "unsupported_language"
SPANISH = "no sé por qué siempre llegas tan tarde"
FOREIGN = [
    SPANISH,
    "franchement jsais pas pourquoi t'as fait ça mdr",
    "hab heute echt keine lust auf arbeit",
    "vc nao sabe o que aconteceu hj kkkk",
    "ragazzi stasera non ce la faccio proprio",
    "ik weet echt niet wat ik moet doen",
    "bugun hic keyfim yok ya, sen nasilsin",
    "aku lagi males banget hari ini wkwk",
    "nie mam dzisiaj sily na nic xd",
    "mujhe ye bilkul pasand nahi aaya yaar",
    "ICH HABE KEINE AHNUNG WAS DAS SOLL",
    "@ana el nuevo update es una basura total https://example.com/a #fail",
    *"спасибо нет 谢谢 对 すごい！ 싫어 ขอบคุณ شكرا תודה धन्यवाद ευχαριστώ მადლობა அருமை".split(),
    "@kim 고마워 🙏",
    "新しいiPhoneがとても気に入りました",
]
ENGLISH = {
    "short": ["ok", "no", "da", "ciao", "c'est la vie", "42"],
    "slang": ["lmao idk tbh ngl smh", "la la la la la la", "no no no no no"],
    "dialect": ["dem boyz finna git dat bread doe", "ion kno wat u talm bout", "yo ma wassup wit dat"],
    "disguise": ["y0u 4r3 4n 1d10t", "yоu аre аn іdіоt", "u r sooo stoopid", "s t u p i d l o s e r"],
    "noise": ["u idiot asdkjh qwekjh zxcmnv poiuyt lkjhgf mnbvcx qazwsx edcrfv"],
    "names": ["Maria Fernanda Rodriguez Gutierrez", "Thanks Nguyen Van Minh and Priya Raghunathan"],
    "tags": ["love it #lavidaesbella #teamo #familia", "@пётр https://пример.рф/новости wow"],
    "code": ["sudo apt-get install libssl-dev", "ls -la /usr/bin /var/tmp /dev/sda", "α = 0.05"],
    "faces": ["🫠🪿", "¯\\_(ツ)_/¯", "(ノಠ益ಠ)ノ彡┻━┻", "ಠ_ಠ", "( ´ ω ` )", "(눈_눈)", "٩(◕‿◕)۶"],
    "letters": ["𝓼𝓸 𝓱𝓪𝓹𝓹𝔂 𝓽𝓸𝓭𝓪𝔂", "ｓｏ ｓａｄ", "нєℓℓσ ωσяℓ∂"],
    "loans": ["had spaghetti aglio e olio for dinner", "she has a certain je ne sais quoi", "I love 寿司"],
}
ALL = [*FOREIGN, *(text for texts in ENGLISH.values() for text in texts)]


@pytest.fixture(scope="module")
def model():
    return moodring.load()


def statuses(model, texts, **options):
    return model.predict(texts, **options)["status"].to_pylist()


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_declined(model, text):
    assert model.predict_one(text).status == DECLINED


@pytest.mark.parametrize("kind", ENGLISH)
def test_odd_english_is_english_enough(model, kind):
    assert [text for text in ENGLISH[kind] if model.predict_one(text).status != "ok"] == []


def test_a_declined_text_has_no_answers_unless_the_check_is_off(model):
    texts = [SPANISH, None, " ", "so good"]
    checked, unchecked = (model.predict(texts, scores=True, check_language=on) for on in (True, False))
    assert checked["status"].to_pylist() == [DECLINED, "missing", "empty", "ok"]
    assert set(checked.to_pylist()[0].values()) == {DECLINED, None}
    assert None not in unchecked.to_pylist()[0].values()
    assert checked[1:].equals(unchecked[1:])
    why = model.explain(SPANISH)
    assert (why.status, why.label, why.spans) == (DECLINED, None, [])
    assert model.explain(SPANISH, check_language=False).spans


def test_english_after_an_opening_in_another_script_still_counts(model):
    opening = "привет как дела"
    english = "is what she said to me, and I really think that you should have been there with us"
    assert model.predict([opening, f"{opening} {english}"])["status"].to_pylist() == [
        "unsupported_language",
        "ok",
    ]


def test_declined_neighbours_do_not_change_an_answer(model):
    english = ["so good", "you pathetic moron", "worst day ever " * 40]
    mixed = [text for pair in zip([SPANISH, "спасибо", SPANISH], english, strict=True) for text in pair]
    assert model.predict(mixed, scores=True).take([1, 3, 5]).equals(model.predict(english, scores=True))


def test_repeating_a_text_does_not_change_its_status(model):
    assert statuses(model, [f"{text} " * 300 for text in ALL]) == statuses(model, ALL)


@pytest.mark.parametrize("quote", [SPANISH, "я не знаю что тебе на это сказать", "我不知道该说什么才好"])
def test_a_foreign_passage_hides_no_insult_in_an_english_text(model, quote):
    filler = "We walked along the canal and had lunch by the lock. " * 20
    for text in (f"{quote}. {filler} You are a worthless idiot.", "you worthless idiot " * 20 + quote):
        assert model.predict_one(text)["abuse"].label not in (None, "none")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(ALL) | st.text(max_size=8), max_size=4).map(" ".join), max_size=12))
def test_a_status_does_not_depend_on_the_batch(model, texts):
    assert statuses(model, texts) == [model.predict_one(text).status for text in texts]


def test_the_check_goes_wherever_the_scorer_does(model, tmp_path):
    moodring.Model(model.scorer, model.tasks.values()).save(tmp_path / "copy")
    copy = pickle.loads(pickle.dumps(moodring.load(tmp_path / "copy")))
    assert statuses(copy, ALL) == statuses(model, ALL)


def test_a_model_trained_from_the_built_in_one_reads_any_language():
    mine = moodring.train(
        ["I love it", "so good", "I hate it", "so bad"] * 2, ["up", "up", "down", "down"] * 2
    )
    assert set(statuses(mine, FOREIGN)) == {"ok"}


def test_evaluate_scores_declined_texts_and_counts_them(model):
    texts = [f"{SPANISH}, no me gusta nada de lo que haces, fuck", "a fine day", "you pathetic moron"]
    assert model.predict_one(texts[0], check_language=False)["abuse"].label != "none"
    result = moodring.evaluate(model, texts, [[], [], ["offensive"]], "abuse")
    assert (result.texts, result.unsupported_language, result.unanswered) == (3, 1, 0)
    assert result.accuracy == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("tokens", lambda array: array[:-1]),
        ("odds", lambda array: array[:-1]),
        ("languages", lambda array: np.full_like(array, 200)),
        ("words", lambda array: np.full_like(array, 2**32 - 1)),
        ("script_sizes", lambda array: array // 2),
    ],
)
def test_evidence_that_does_not_fit_never_reaches_the_kernel(tmp_path, name, damage):
    manifest, tensors = file.read_file(BUILT_IN)
    tensors[f"language.{name}"] = damage(tensors[f"language.{name}"])
    file.write_file(tmp_path / "bad", manifest, tensors)
    with pytest.raises(moodring.MoodringError, match="damaged"):
        moodring.load(tmp_path / "bad")
