"""Measure the built-in model, and write its card: docs/model-card.md."""

import hashlib
from pathlib import Path

from jinja2 import StrictUndefined, Template

import moodring
from benchmarks import accuracy, explanations, fairness, hard, suggestions
from benchmarks.tables import table
from moodring.model.model import BUILT_IN

CARD = Path(__file__).parents[1] / "docs/model-card.md"


def weights_digest() -> str:
    return hashlib.sha256(BUILT_IN.read_bytes()).hexdigest()[:12]


def sources(model: moodring.Model) -> str:
    """A credit has its licence in brackets, if the source states one."""
    credits = model.about["trained_on"] | model.about["language_check"]
    rows = [
        (f"`{name}`", credit if "(" in credit else f"{credit} (no licence stated)")
        for name, credit in credits.items()
    ]
    return table(("Source", "Credit and licence"), rows)


def thresholds(model: moodring.Model) -> str:
    rows = [
        (f"`{name}`", ", ".join(f"{label} {value:.2f}" for label, value in task.thresholds.items()))
        for name, task in model.tasks.items()
        if task.multi_label
    ]
    return table(("Task", "A label holds from"), rows)


def card(model: moodring.Model) -> str:
    template = Path(__file__).with_name("card.md.jinja").read_text("utf-8")
    return Template(template, undefined=StrictUndefined, keep_trailing_newline=True).render(
        digest=weights_digest(),
        megabytes=f"{BUILT_IN.stat().st_size / 1e6:.0f}",
        scores=accuracy.labelled_sets(model, "test"),
        hard=hard.by_kind(model, "test"),
        harm=hard.harm(model, "test"),
        emoji_count=len(model.tasks["emoji"].labels),
        emoji_on_tweets=suggestions.on_tweets(model, "test"),
        emoji_on_messages=suggestions.on_messages(model, "test"),
        emoji_as_abuse=suggestions.as_abuse(model),
        calibration=accuracy.calibration(model, "test"),
        thresholds=thresholds(model),
        separation=fairness.separation(model, "test"),
        kinds=fairness.kinds(model, "test"),
        identities=fairness.identities(model),
        faithfulness=explanations.faithfulness(model),
        overlap=explanations.overlap(model),
        sources=sources(model),
    )


if __name__ == "__main__":
    CARD.write_text(card(moodring.load()), "utf-8")
    print(f"Wrote {CARD}")
