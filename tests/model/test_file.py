import json
from pathlib import Path

import numpy as np
import pytest

import moodring
from moodring.model import file

RELEASED = Path(__file__).with_name("format-1")
ANSWERS = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "copy.moodring"
    moodring.load().save(path)
    return path


@pytest.mark.parametrize("family", ANSWERS["praise"])
def test_a_file_of_a_released_format_still_gives_its_answers(family):
    """These files stand for users' own: never write them again."""
    table = moodring.load(RELEASED / f"{family}.moodring").predict(ANSWERS["texts"], scores=True)
    assert table["label_praise"].to_pylist() == pytest.approx(ANSWERS["praise"][family], abs=1e-4)


def test_a_saved_model_opens_whole(saved):
    original, copy = moodring.load(), moodring.load(saved)
    assert (dict(copy.tasks), copy.about) == (dict(original.tasks), original.about)
    assert copy.predict(["a fine day"], scores=True).equals(original.predict(["a fine day"], scores=True))


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: b"text,label\n" * 10,
        lambda raw: raw[: len(raw) // 2],
        lambda raw: raw[:-99] + bytes([raw[-99] ^ 1]) + raw[-98:],
        lambda raw: raw.replace(b"negative", b"nogative", 1),
    ],
)
def test_a_damaged_file_is_refused(saved, tmp_path, damage):
    (tmp_path / "bad").write_bytes(damage(saved.read_bytes()))
    with pytest.raises(moodring.MoodringError, match="damaged"):
        moodring.load(tmp_path / "bad")


def test_tensors_that_do_not_fit_never_reach_the_kernel(saved, tmp_path):
    manifest, tensors = file.read_file(saved)
    file.write_file(tmp_path / "bad", manifest, {**tensors, "embeddings": tensors["embeddings"][:10]})
    with pytest.raises(moodring.MoodringError, match="damaged"):
        moodring.load(tmp_path / "bad")


@pytest.mark.parametrize("number", [np.nan, np.inf])
@pytest.mark.parametrize("part", ["tensor hidden", "calibration of sentiment"])
def test_numbers_that_are_not_finite_are_neither_saved_nor_read(saved, tmp_path, monkeypatch, part, number):
    manifest, tensors = file.read_file(saved)
    (tensors["hidden"][0] if part == "tensor hidden" else manifest["tasks"][0]["scales"])[0] = number
    with pytest.raises(moodring.MoodringError, match=f"{part} holds NaN"):
        file.write_file(tmp_path / "bad", manifest, tensors)
    assert not (tmp_path / "bad").exists()
    with monkeypatch.context() as unchecked:
        unchecked.setattr(file, "_require_finite", lambda *_: None)
        file.write_file(tmp_path / "bad", manifest, tensors)
    with pytest.raises(moodring.MoodringError, match=f"{part} holds NaN"):
        moodring.load(tmp_path / "bad")


def test_a_file_of_the_first_format_keeps_its_tokeniser_when_saved_again(tmp_path):
    moodring.load(RELEASED / "fast.moodring").save(tmp_path / "again")
    assert moodring.load(tmp_path / "again").scorer.vocabulary.version == 1


def test_a_newer_format_is_refused(saved, tmp_path):
    manifest, tensors = file.read_file(saved)
    file.write_file(tmp_path / "new", {**manifest, "format": file.FORMAT + 1}, tensors)
    with pytest.raises(moodring.MoodringError, match="upgrade moodring"):
        moodring.load(tmp_path / "new")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def disk_full(*_):
        raise OSError("no space")

    (tmp_path / "mine").write_bytes(b"old")
    monkeypatch.setattr(file, "save", disk_full)
    with pytest.raises(OSError, match="no space"):
        moodring.load().save(tmp_path / "mine")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
