"""Sets about abuse, each of which speaks to only some of our three labels."""

import csv
import io
import re
from collections.abc import Iterator

from moodring.datasets import store, tweeteval
from moodring.datasets.example import Example, detokenise, marked, split_by_hash
from moodring.datasets.matching import match_key

LABELS = ("offensive", "attack", "hate")
_MARKUP = re.compile(r"^Q: |<br>(?:A: )?")
_HATEXPLAIN_TAGS = re.compile(r"<\w+> ?")


def _example(text: str, marks: str) -> Example:
    return marked(text, LABELS, marks)


def _hateful(text: str, hateful: bool) -> Example:
    return _example(text, "y-y" if hateful else "--n")


def _with_links(text: str) -> str:
    return re.sub(r"\bURL\b", "http://url", text)


def _olid_example(text: str, offensive: str, target: str) -> Example:
    marks = "nnn" if offensive == "NOT" else {"NULL": "ynn", "IND": "yy-"}.get(target, "yn-")
    return _example(_with_links(text), marks)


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


def _wikipedia_with_scores(split: str) -> Iterator[dict[str, str]]:
    for name in ("gn", "gc"):
        records = store.records(f"wikipedia-comments/{name}.csv")
        yield from (record for record in records if split_by_hash(record["text"]) == split)


def wikipedia(split: str) -> Iterator[Example]:
    rows = [
        row for row in store.rows("wikipedia-comments/jigsaw-sample.csv") if split_by_hash(row[0]) == split
    ]
    for text, label in rows + [[record["text"], record["label"]] for record in _wikipedia_with_scores(split)]:
        yield _example(text, "y--" if label == "1" else "nnn")


def perspective_scores(split: str) -> list[tuple[str, float]]:
    """The comments of `wikipedia-comments` that come with the Perspective API's toxicity score."""
    return [
        (record["text"], float(record["api"])) for record in _wikipedia_with_scores(split) if record["api"]
    ]


def detox(split: str) -> Iterator[Example]:
    """A polite rewording stays in the split of the sentence that it rewords."""
    for name in ("dev_normal", "dev_toxic", "test_10k_normal", "test_10k_toxic"):
        for line in store.lines(f"detox/{name}"):
            if split_by_hash(line) == split:
                yield _example(detokenise(line), "y--" if name.endswith("toxic") else "nnn")
    for toxic, *polite in store.rows("detox/paradetox.tsv", "\t")[1:]:
        if split_by_hash(toxic) == split:
            yield _example(detokenise(toxic), "y--")
            yield from (_example(detokenise(text), "n--") for text in polite if text)


def hate_samples(folder: str, split: str) -> Iterator[Example]:
    """DynaHate and Measuring Hate Speech, whose training files are overlapping samples.

    A row is held out if its file says so, or the `split` that its authors gave it.
    """
    seen = set()
    for name in sorted(store.names_under(f"{folder}/")):
        of_file = name.partition("/")[2].partition("_")[0]
        # Some texts hold a carriage return without quotes.
        for record in csv.DictReader(io.StringIO(store.read_text(name).replace("\r", " "))):
            own = record.get("split", "train") if of_file == "train" else of_file
            if record["text"] not in seen and own == ("dev" if split == "validation" else split):
                yield _hateful(_with_links(record["text"]), record["label"] == "1")
            seen.add(record["text"])


def hatexplain(split: str) -> Iterator[Example]:
    """Its `normal` posts may swear."""
    for record in store.records("hatexplain/final_hateXplain.csv"):
        if split_by_hash(record["comment"]) == split:
            text = _HATEXPLAIN_TAGS.sub("", record["comment"].replace("<user>", "@user"))
            yield _example(text, {"hatespeech": "y-y", "offensive": "y--", "normal": "--n"}[record["label"]])


def conda(split: str) -> Iterator[Example]:
    """Its implicit toxicity is mostly gloating, such as "ez", which is neither abuse nor harmless."""
    for record in store.records(f"conda/CONDA_{'train' if split == 'train' else 'valid'}.csv"):
        text = ", ".join(part.strip() for part in record["utterance"].split("[SEPA]"))
        yield _example(text, {"E": "y--", "I": "--n"}.get(record["intentClass"], "nnn"))
