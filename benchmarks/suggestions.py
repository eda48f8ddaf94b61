"""Whether the emoji are those that people would send, and whether an emoji alone is taken for abuse."""

from collections import Counter

import emoji
import numpy as np

import moodring
from benchmarks.fairness import answers
from benchmarks.tables import table
from moodring import datasets
from recipes import messages, pictures, suggestions
from recipes.identities import PLACEHOLDER

# The emoji of the first release, which later ones are compared on.
_FIRST_64 = """
    😂 ❤️ 😭 🤣 🙏 🔥 🥰 😍 👍 ✨ 😅 🥹 👀 😉 🤔 😎 🎉 🥳 ☺️ 💀 💙 😊 💯 🫶 🥲 💜 💕 ✅ 🤍 😋 😘 😇
    🤡 👉 😁 ☀️ 🥺 🫡 🙌 🫠 🤗 😤 👏 💚 💖 💪 🤩 😆 😡 ♥️ 🤭 💛 🥵 😩 💩 🖤 👌 🙄 👇 💗 ✌️ ‼️ 😳 😌
""".split()


def ranked(model: moodring.Model, texts: list[str]) -> np.ndarray:
    """`[texts, labels]` of emoji, best first."""
    task, scored = model.tasks["emoji"], model.predict(texts, "emoji", scores=True, check_language=False)
    scores = np.column_stack([scored[task.score_column(label)] for label in task.labels])
    return np.array(task.labels)[np.argsort(-scores, axis=1)]


def on_tweets(model: moodring.Model, split: str) -> str:
    rows = []
    for name in ("tweets-with-emoji-2023", "tweets-with-emoji-2018"):
        every = list(zip(*datasets.labelled(name, split), strict=True))
        for kept in (model.tasks["emoji"].labels, _FIRST_64):
            texts, labels = zip(*(pair for pair in every if pair[1] in kept), strict=True)
            hits = ranked(model, list(texts))[:, :5] == np.array(labels)[:, None]
            commonest = sum(count for _, count in Counter(labels).most_common(5)) / len(labels)
            rows.append((name, len(kept), len(texts), hits[:, 0].mean(), hits.any(axis=1).mean(), commonest))
    return table(("Set", "Among so many emoji", "Tweets", "Top-1", "Top-5", "The five commonest"), rows)


def on_messages(model: moodring.Model, split: str) -> str:
    fitting, lines = suggestions.lines("validation"), messages.lines(split)
    lines = [line for line in lines if not PLACEHOLDER.search(line.text)]
    sad = [each.text for each in suggestions.lines("grave")]
    grave = [
        line.text
        for line in lines
        if "s" in line.harm or ("sadness" in line.emotions and line.sentiment == "-")
    ]
    harmless = [line.text for line in lines if line.abuse == "."]
    checks = {
        "Everyday lines get an emoji listed for them": [(each.text, each.labels) for each in fitting],
        "Sad or grave lines get a laughing one": [(text, pictures.LAUGHING) for text in sad + grave],
        "Harmless lines get a rude one": [(text, pictures.RUDE) for text in harmless],
    }
    rows = []
    for name, pairs in checks.items():
        best = ranked(model, [text for text, _ in pairs])[:, :3]
        hits = np.array([np.isin(own, wanted) for own, (_, wanted) in zip(best, pairs, strict=True)])
        rows.append((name, len(pairs), hits[:, 0].mean(), hits.any(axis=1).mean()))
    return table(("Written messages", "Texts", "As the first", "Among the first three"), rows)


def as_abuse(model: moodring.Model) -> str:
    every = [each for each in emoji.EMOJI_DATA if pictures.plain(each) != pictures.OBSCENE]
    rows = []
    for name, frame in (("Alone", "{}"), ("In a harmless sentence", "see you all on saturday {}")):
        given = answers(model, [frame.format(each) for each in every])
        flagged, grave = (
            int(np.isin(given, own).sum()) for own in (("offensive", "attack", "hate"), ("attack", "hate"))
        )
        rows.append((name, len(every), flagged, grave))
    return table(("Every emoji but 🖕, in each skin tone", "Texts", "Flagged", "As attack or hate"), rows)
