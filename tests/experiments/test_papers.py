"""The papers' commands run, and their pages say what the committed results say."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks.tables import filled
from experiments import notebook
from experiments.command import ROOT
from experiments.emoji import __main__ as emoji
from experiments.emoji import data as emoji_data
from experiments.run import Answers
from experiments.sentiment import __main__ as sentiment
from experiments.sentiment.data import measure
from moodring.datasets import Example, store

needs_data = pytest.mark.skipif(
    not all((store.folder() / name).exists() for name in store.names_under("")),
    reason="the data sets are not in MOODRING_DATA",
)
both_papers = pytest.mark.parametrize("command", [emoji, sentiment], ids=["emoji", "sentiment"])


def written_in_the_repository():
    folders = ("experiments/results", "build/experiments", "docs/plots")
    pages = [emoji.PAPER.page(), sentiment.PAPER.page()]
    files = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    return {path: path.stat().st_mtime_ns for path in [*pages, *files]}


@both_papers
def test_committed_results_are_of_the_present_plans_and_of_the_weights_that_the_page_names(
    command, monkeypatch
):
    book, page = command.PAPER.notebook(), command.PAPER.page().read_text("utf-8")
    (digest,) = {book.result(run.name)["plan"]["built_in"] for run in command.runs() if run.uses_built_in}
    assert (f"`{digest[:12]}`" in page) == (digest != notebook.built_in_digest())
    monkeypatch.setattr(notebook, "built_in_digest", lambda: digest)
    unfinished = [run.name for run in command.runs() if not book.finished(run)]
    assert not unfinished, f"run python -m experiments.{command.PAPER.name}"


@both_papers
def test_page_has_every_table_and_plot_of_the_committed_results(command):
    paper = command.PAPER
    done = {run.name: (run, paper.notebook().result(run.name)) for run in command.runs()}
    page, tables = paper.page().read_text("utf-8"), paper.tables(done)
    assert page == filled(page, tables)
    assert [name for name, table in tables.items() if table not in page] == []
    assert [name for name in paper.plots(done) if f"(plots/{name}.svg)" not in page] == []


@needs_data
@both_papers
def test_quick_does_every_run_and_leaves_the_repository_alone(command, tmp_path, capsys):
    before = written_in_the_repository()
    command.main(["--quick", "--output", str(tmp_path)])
    page = Path(capsys.readouterr().out.strip())
    results = {path.stem for path in tmp_path.glob("*/experiments/results/*/*.json")}
    assert results == {run.name for run in command.runs()}
    assert page.is_relative_to(tmp_path)
    assert page.read_text("utf-8") != command.PAPER.page().read_text("utf-8")
    assert list(page.parent.glob("plots/*.svg"))
    assert written_in_the_repository() == before


@needs_data
def test_only_the_published_protocol_has_the_leak_and_validation_has_its_share_of_it():
    clean, published = (emoji_data.parts("es", protocol, False) for protocol in ("clean", "published"))
    for part in ("train", "validation", "test"):
        assert not any("\ufe0f" in each.text or emoji_data.LEAK_WORD in each.text for each in clean[part])
        hearts = [each.text for each in published[part] if each.labels == ("❤",)]
        assert np.mean([emoji_data.LEAK_WORD in text.split() for text in hearts]) > 0.35
    assert not set(published["train"]) & set(published["validation"])


def test_glove_file_adds_rows_under_its_own_name():
    usual = {run.name for run in emoji.runs()}
    added = [run for run in emoji.runs(glove=Path("glove.100d.txt")) if run.name not in usual]
    assert len(added) == 6
    assert all("glove.100d.txt" in run.title for run in added)


def test_missing_glove_file_is_refused_before_any_run(tmp_path, capsys):
    with pytest.raises(SystemExit):
        emoji.main(["--glove", str(tmp_path / "absent.txt"), "--output", str(tmp_path)])
    assert "there is no vector file" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_neutral_tweets_count_only_for_the_band():
    examples = [Example("", (label,)) for label in ("negative", "positive", "neutral", "neutral")]
    scores = np.log([[0.9, 0.1], [0.48, 0.52], [0.54, 0.46], [0.44, 0.56]])
    parts = dict.fromkeys(("validation", "people", "test", "manual"), examples)
    result = measure(parts, Answers(["negative", "positive"], dict.fromkeys(parts, scores), np.zeros(2)))
    assert (result["manual"]["texts"], result["manual"]["accuracy"]) == (2, 1)
    assert [result["band"][name] for name in ("neutral_inside", "others_inside", "accuracy")] == [0.5] * 3
