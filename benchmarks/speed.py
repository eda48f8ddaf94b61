"""The library's speed, as ratios to fastText and VADER in the same run."""

import pyarrow as pa
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import moodring
from benchmarks.peers import best_seconds, fasttext_sentiment, tokenised
from moodring import datasets

SETS = ("tweeteval/sentiment", "tweeteval/emoji", "sentiment140", "goemotions")
_SINGLES = 2000


def batches(model: moodring.Model, peer) -> None:
    print("| Test set | Messages | fastText, µs | moodring, µs | × fastText | Two threads | From Arrow |")
    print("|---|---|---|---|---|---|---|")
    for name in SETS:
        texts = [example.text for example in datasets.load(name, "test")]
        prepared, column = tokenised(texts), pa.array(texts)
        fasttext, ours, *others = best_seconds(
            {
                "fastText": lambda prepared=prepared: peer.predict(prepared),
                "list": lambda texts=texts: model.predict(texts, threads=1),
                "two threads": lambda texts=texts: model.predict(texts, threads=2),
                "Arrow": lambda column=column: model.predict(column, threads=1),
            }
        ).values()
        ratios = " | ".join(f"{fasttext / seconds:.1f}×" for seconds in (ours, *others))
        micro = 1e6 / len(texts)
        print(f"| {name} | {len(texts):,} | {fasttext * micro:.2f} | {ours * micro:.2f} | {ratios} |")


def single_calls(model: moodring.Model, texts: list[str]) -> None:
    vader = SentimentIntensityAnalyzer()
    seconds = best_seconds(
        {
            "VADER's `polarity_scores`": lambda: [vader.polarity_scores(text) for text in texts],
            "`predict_one`": lambda: [model.predict_one(text)["sentiment"].label for text in texts],
            "`predict`, one text": lambda: [model.predict([text]) for text in texts],
            "`explain`": lambda: [model.explain(text) for text in texts],
        }
    )
    print("\n| One message a call | µs | × VADER |\n|---|---|---|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken / len(texts) * 1e6:.1f} | {next(iter(seconds.values())) / taken:.2f}× |")


def other_shapes(model: moodring.Model, tweets: list[str]) -> None:
    def joined(count: int) -> list[str]:
        return [" ".join(tweets[start : start + count]) for start in range(0, len(tweets), count)]

    def in_script(first: str) -> list[str]:
        return [text.lower().translate({ord("a") + n: ord(first) + n for n in range(26)}) for text in tweets]

    shapes = {
        "Tweets": tweets,
        "Texts of 10 kB": joined(110),
        "One text of 1 MB": joined(len(tweets)),
        "Letters turned into emoji": in_script("😀"),
        "Letters turned into Cyrillic": in_script("а"),
        "Letters turned into Chinese": in_script("一"),
    }
    seconds = best_seconds(
        {name: lambda t=texts: model.predict(t, threads=1) for name, texts in shapes.items()}
    )
    per_byte = {name: seconds[name] / len("".join(texts).encode()) for name, texts in shapes.items()}
    print("\n| Input | Time per byte, to tweets' |\n|---|---|")
    for name, taken in per_byte.items():
        print(f"| {name} | {taken / per_byte['Tweets']:.2f} |")


if __name__ == "__main__":
    built_in = moodring.load()
    sample = [example.text for example in datasets.load(SETS[0], "test")]
    batches(built_in, fasttext_sentiment())
    single_calls(built_in, sample[:_SINGLES])
    other_shapes(built_in, sample)
