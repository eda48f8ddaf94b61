"""Sets about abuse, each of which speaks to only some of our three labels."""

import re
from collections.abc import Iterator

from moodring.datasets import store, tweeteval
from moodring.datasets.example import Example, split_by_hash
from moodring.datasets.matching import match_key

LABELS = ("offensive", "attack", "hate")
_MARKUP = re.compile(r"^Q: |<br>(?:A: )?")


def _example(text: str, marks: str) -> Example:
    """`marks` has y (yes), n (no) or - (not said) for each of offensive, attack and hate."""
    holding, unknown = (tuple(a for a, mark in zip(LABELS, marks, strict=True) if mark == b) for b in "y-")
    return Example(text, holding, unknown)


def _hateful(text: str, hateful: bool) -> Example:
    return _example(text, "y-y" if hateful else "--n")


def _olid_example(text: str, offensive: str, target: str) -> Example:
    marks = "nnn" if offensive == "NOT" else {"NULL": "ynn", "IND": "yy-"}.get(target, "yn-")
    return _example(re.sub(r"\bURL\b", "http://url", text), marks)


def olid(split: str) -> Iterator[Example]:
    """Its validation part is TweetEval's."""
    if split == "test":
        offensive, target = (dict(store.rows(f"olid/labels-level{level}.csv")) for level in "ac")
        for number, text in store.rows("olid/testset-levela.tsv", "\t")[1:]:
            yield _olid_example(text, offensive[number], target.get(number, "NULL"))
        return
    validation = {match_key(example.text) for example in tweeteval.read("offensive", "validation")}
    for _, text, label, _, aim in store.rows("olid/olid-training-v1.0.tsv", "\t")[1:]:
        if (match_key(text) in validation) == (split == "validation"):
            yield _olid_example(text, label, aim)


def tweeteval_offensive(split: str) -> Iterator[Example]:
    for text, labels, _ in tweeteval.read("offensive", split):
        yield _example(text, "y--" if labels == ("offensive",) else "nnn")


def tweeteval_hate(split: str) -> Iterator[Example]:
    for text, labels, _ in tweeteval.read("hate", split):
        yield _hateful(text, labels == ("hate",))


def davidson(split: str) -> Iterator[Example]:
    for record in store.records("davidson/labeled_data.csv"):
        if split_by_hash(record["tweet"]) == split:
            yield _example(record["tweet"], {"0": "y-y", "1": "y-n", "2": "nnn"}[record["class"]])


def formspring(split: str) -> Iterator[Example]:
    """A post with one vote of three is neither bullying nor harmless."""
    for record in store.records("formspring/formspring.csv"):
        if split_by_hash(record["post"]) == split:
            votes = sum(record[f"ans{rater}"] == "Yes" for rater in (1, 2, 3))
            yield _example(_MARKUP.sub(" ", record["post"]).strip(), ("-nn", "---", "yy-", "yy-")[votes])


def edos(split: str) -> Iterator[Example]:
    for record in store.records("edos/edos_labelled_aggregated.csv"):
        if record["split"] == ("dev" if split == "validation" else split):
            text = record["text"].replace("[USER]", "@user").replace("[URL]", "http://url")
            yield _hateful(text, record["label_sexist"] == "sexist")


def waseem(_: str) -> Iterator[Example]:
    for record in store.records("waseem/twitter_parsed_dataset.csv"):
        if record["Annotation"]:
            yield _hateful(record["Text"], record["Annotation"] != "none")


def hatemoji(split: str) -> Iterator[Example]:
    for record in store.records(f"hatemoji/build-{split}.csv"):
        yield _hateful(record["text"], record["label_gold"] == "1")


def cyberbullying(_: str) -> Iterator[Example]:
    """Its labels are too noisy to use."""
    for name in store.names_under("cyberbullying/"):
        yield from (_example(record["tweet_text"], "---") for record in store.records(name))


def identity_templates(_: str) -> Iterator[Example]:
    for record in store.records("identity-templates/bias_madlibs_77k.csv"):
        yield _example(record["Text"], "y--" if record["Label"] == "BAD" else "nnn")
