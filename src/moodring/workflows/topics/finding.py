"""`moodring.find_topics`: from unlabelled messages to a fast model of their topics."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral

import numpy as np

from moodring.errors import MoodringError, needs_extra
from moodring.files.wording import listing
from moodring.model.model import Model, load
from moodring.progress import progress_bar
from moodring.workflows.topics.naming import OTHER, names_of, phrases_of
from moodring.workflows.topics.sample import sample_of, unaddressed

with needs_extra("topics"):
    from moodring.workflows.topics.clusters import clusters
    from moodring.workflows.topics.described import keyword_hits, read_topics, sort
    from moodring.workflows.topics.encoder import Encoder
    from moodring.workflows.topics.teaching import TASK, taught

from moodring.training.train import checked_seed

MOST_TOPICS = 100
_TEXTS_FOR_EACH = 5  # topic that is to be found, at least
log = logging.getLogger(__name__)


def find_topics(
    texts: Iterable[str | None],
    count: int | None = None,
    seed: int = 0,
    *,
    topics: Mapping[str, Iterable[str]] | Iterable[str] | None = None,
) -> Model:
    """A fast model whose task `topic` gives each message a topic, or `other`.

    It finds `count` topics, by default as many as suit the texts. Or it learns `topics`, which maps each name
    to a few keywords.
    """
    seed, described = checked_seed(seed), None if topics is None else read_topics(topics)
    _check_count(count, None if described is None else len(described))
    sample = sample_of(texts, seed)
    if count is not None and count * _TEXTS_FOR_EACH > len(sample):
        raise MoodringError(
            f"{len(sample):,} different messages are too few for {count} topics: "
            f"ask for {len(sample) // _TEXTS_FOR_EACH} at most"
        )
    _warn_of_other_languages(sample)
    encoder, plain = Encoder(), unaddressed(sample)
    with _showing("Reading the messages") as report:
        vectors = encoder(plain, report)
    if described is None:
        given = clusters(plain, vectors, count, seed)
        phrases = phrases_of(plain, given, given.max() + 1)
        cues = {name: [name] for name in names_of(phrases)}
    else:
        given = sort(keyword_hits(sample, described), vectors, described, encoder)
        phrases = phrases_of(plain, given, len(described))
        cues = {topic.name: topic.cues for topic in described}
    if not cues:
        raise MoodringError("the messages are too much alike to have topics")
    with _showing("Learning the topics") as report:
        model = taught(sample, given, cues, seed, report)
    counts = Counter(model.predict(sample)[TASK].to_pylist())
    if absent := [name for name in cues if not counts[name]]:
        log.warning(f"No message is about {listing(absent)}, so the model knows little more than the words")
    summaries = [
        {"name": name, "texts": counts[name], "phrases": [phrase for phrase, _ in own]}
        for name, own in zip([*cues, OTHER], [*phrases, []], strict=True)
    ]
    return Model(model.scorer, model.tasks.values(), model.about | {"topics": summaries})


def _check_count(count: int | None, described: int | None) -> None:
    if count is not None and described is not None:
        raise MoodringError("a count is for topics that are to be found: give either it or your own topics")
    if count is not None and not (isinstance(count, Integral) and 2 <= count <= MOST_TOPICS):
        raise MoodringError(f"the count must be a whole number from 2 to {MOST_TOPICS}, not {count!r}")
    if described is not None and described > MOST_TOPICS:
        raise MoodringError(f"there are {described:,} topics, and the limit is {MOST_TOPICS}")


def _warn_of_other_languages(sample: list[str]) -> None:
    declined = np.mean(np.array(load().predict(sample, "sentiment")["status"].to_pylist()) != "ok")
    if declined > 0.2:
        log.warning(f"{declined:.0%} of the messages are not in English, and their topics will be poor")


@contextmanager
def _showing(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share that is done."""
    with progress_bar(title, 1) as advance:
        shown = 0.0

        def report(done: float) -> None:
            nonlocal shown
            advance(done - shown)
            shown = done

        yield report
