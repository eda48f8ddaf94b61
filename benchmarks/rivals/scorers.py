"""Each contender as a user would deploy it: given its model's folder, a function from texts to labels.

Each imports only what it needs, so that `python -m benchmarks.rivals.scorers` shows its own memory.
"""

import json
import sys
from itertools import groupby
from pathlib import Path

_BATCH_TOKENS = 512  # more spill out of the cache, and fewer read the weights too often


def moodring(_: Path, careful: bool | str = False):
    import moodring

    model = moodring.load(careful=careful)
    return lambda texts: model.predict(texts, threads=1)["sentiment"]


def moodring_careful(folder: Path):
    return moodring(folder, True)


def moodring_always(folder: Path):
    return moodring(folder, "always")


def vader_polarity():
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    scores = SentimentIntensityAnalyzer().polarity_scores
    return lambda text: scores(text)["compound"]


def textblob_polarity():
    """What `TextBlob(text).polarity` calls, without its objects."""
    from textblob.en import polarity

    return polarity


def vader(folder: Path):
    return _thresholded(vader_polarity(), folder)


def textblob(folder: Path):
    return _thresholded(textblob_polarity(), folder)


def _thresholded(polarity, folder: Path):
    low, high = json.loads((folder / "thresholds.json").read_bytes())
    return lambda texts: [1 + (score > high) - (score < low) for score in map(polarity, texts)]


def svm(folder: Path):
    import pickle

    return pickle.loads((folder / "pipeline.pickle").read_bytes()).predict


def fasttext(folder: Path):
    import fasttext

    model = fasttext.load_model(str(folder / "model.bin"))
    return lambda texts: model.predict(texts)[0]


def model2vec(folder: Path):
    from model2vec.inference import StaticModelPipeline

    return StaticModelPipeline.from_pretrained(folder).predict


def onnx(folder: Path):
    logits, offsets = onnx_logits(folder), json.loads((folder / "offsets.json").read_bytes())
    return lambda texts: (logits(texts) + offsets).argmax(axis=1)


def onnx_logits(folder: Path):
    """A batch has texts of one length, so none is padded."""
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    slower = ["SkipLayerNormFusion"]  # its kernel takes several times as long as the two that it replaces
    session = onnxruntime.InferenceSession(folder / "model.onnx", options, disabled_optimizers=slower)
    tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def logits(texts: list[str]):
        rows = [each.ids for each in tokeniser.encode_batch_fast(texts)]
        order, parts = np.argsort([len(row) for row in rows], kind="stable"), []
        for _, same in groupby((rows[number] for number in order), len):
            ids = np.array(list(same))
            batches = np.array_split(ids, min(ids.size // _BATCH_TOKENS + 1, len(ids)))
            parts += [session.run(None, {"ids": batch})[0] for batch in batches]
        return np.concatenate(parts)[np.argsort(order)]

    return logits


if __name__ == "__main__":
    scorer, model_folder, texts_file = sys.argv[1:]
    globals()[scorer](Path(model_folder))(json.loads(Path(texts_file).read_bytes()))
