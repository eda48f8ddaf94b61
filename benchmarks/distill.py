"""How well `distill` copies a transformer from 14,000 tweets: `python -m benchmarks.distill --help`.

Settings are chosen with `--split validation`; the default reports on tweets that took no part in that.
The first run asks the teacher, which takes minutes. Later ones read its answers from the cache.
"""

import argparse
import random
import time

import moodring
from benchmarks.tables import table
from moodring import datasets
from moodring.training.checkpoints import decisions_of, logits_of
from moodring.training.distillation.asking import ask
from moodring.training.distillation.cache import Cache
from moodring.training.distillation.judging import agreement, speeds
from moodring.training.distillation.teachers import open_teacher

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SOURCE, TWEETS, NEW_TWEETS = "tweeteval/sentiment", 14_000, 2000
NEW = {"validation": [SOURCE], "test": [SOURCE, "sentiment140", "tweeteval/offensive"]}


def sample(name: str, split: str, count: int) -> list[str]:
    texts = [example.text for example in datasets.load(name, split)]
    return random.Random(0).sample(texts, min(count, len(texts)))


def row(name: str, found: dict) -> tuple[object, ...]:
    interval = " to ".join(f"{end:.1%}" for end in found["interval"])
    return name, found["texts"], f"{found['share']:.1%}", interval, f"{found['commonest']:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=NEW, default="test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    settings = dict(setting.split("=", 1) for setting in options.set)
    texts, start = sample(SOURCE, "train", TWEETS), time.process_time()
    student = moodring.distill(texts, TEACHER, seed=options.seed, **settings)
    seconds, teacher = time.process_time() - start, open_teacher(TEACHER, None)
    speed = speeds(student, teacher, texts, time.process_time)  # which a busy machine does not change
    rows = [row("Held out by `distill`", student.about["agreement"])]
    for name in NEW[options.split]:
        new = sample(name, options.split, NEW_TWEETS)
        theirs = decisions_of(teacher.task, ask(teacher, Cache(None, teacher.identity), new, lambda _: None))
        ours = logits_of(student.scorer, new, student.task())
        rows.append(row(f"`{name}`, {options.split}", agreement(student.task(), ours, theirs)))
    print(table(("Tweets", "Count", "Agreement", "95% interval", "The commonest answer alone"), rows))
    print(
        f"\n{speed['speed_up']:,.0f}× the teacher's {speed['teacher']:,.0f} tweets a second. "
        f"Distilling took {seconds:.0f} CPU s."
    )


if __name__ == "__main__":
    main()
