"""`moodring topics`: make a model of what unlabelled messages are about."""

from pathlib import Path
from typing import Annotated

import typer

import moodring
from moodring.cli import options
from moodring.cli.terminal import say
from moodring.cli.training_options import Seed
from moodring.errors import MoodringError


@options.reads_files
def topics(
    files: Annotated[
        list[str], typer.Argument(help="Tables, exports, archives or folders; - for stdin.", metavar="FILE")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    count: Annotated[
        int | None, typer.Option(help="How many topics to find.", show_default="as many as suit the messages")
    ] = None,
    topic: Annotated[
        list[str] | None,
        typer.Option(metavar='"NAME: word, word"', help="A topic of your own, with any keywords. Repeat it."),
    ] = None,
    seed: Seed = 0,
    *,
    reading: options.Reading,
) -> None:
    """Find what messages are about, or learn your own topics from names and keywords."""
    find_topics = moodring.find_topics  # first, so that a missing extra is named as `topics`
    from moodring.cli.training_run import check_writable

    described = _described(topic) if topic else None
    check_writable(output)
    messages = options.open_input(files, reading, output)
    texts = (text for batch in messages for text in messages.texts(batch).to_pylist())
    model = find_topics(texts, count, seed, topics=described)
    model.save(output)
    _summarise(model)
    say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


def _described(given: list[str]) -> dict[str, list[str]]:
    described: dict[str, list[str]] = {}
    for text in given:
        name, colon, keywords = text.partition(":")
        if not colon and "," in name:
            raise MoodringError(
                f'--topic {text!r} has no name: write "NAME: word, word", once for each topic'
            )
        described.setdefault(name.strip(), []).extend(keywords.split(","))
    return described


def _summarise(model: "moodring.Model") -> None:
    about = model.about
    say(f"The topics of {about['texts']:,} different messages:")
    for topic in about["topics"]:
        more = ", ".join(phrase for phrase in topic["phrases"] if phrase not in topic["name"].split(", "))
        say(f"{topic['texts'] / about['texts']:5.0%}  {topic['name']}" + f" ({more})" * bool(more))
