"""The tables of docs/emoji-paper.md."""

from benchmarks.tables import table
from experiments.emoji.data import CLEAN, PUBLISHED
from experiments.page import Done, epochs, percent, starting, title, verdict, with_margin
from experiments.run import Result, Run

_HEADER = ["Model", "Epoch", "Accuracy", "Precision", "Recall", "Macro-F1", "Calibrated"]
_GRID_ROWS = 5
_PAPERS_CNN, _WINNER = 0.318, 0.36  # the macro-F1 that 6th and 1st place take


def tables(done: Done) -> dict[str, str]:
    return {
        "targets": _targets(done),
        "findings": _findings(done),
        "grid": _grid(done["grid"][1]),
        "sample": table(_HEADER, [_row(*pair) for pair in starting(done, "sample-")]),
        "clean": table(_HEADER, [_row(*pair) for pair in starting(done, CLEAN)]),
        "published": _published(done, ""),
        "spanish-clean": table(_HEADER, [_row(*pair) for pair in starting(done, f"spanish-{CLEAN}")]),
        "spanish-published": _published(done, "spanish-"),
        "labels": _labels(done),
    }


def best(done: Done, protocol: str) -> tuple[Run, Result]:
    """On validation, which cannot judge the runs that start from the built-in model."""
    rivals = [pair for pair in starting(done, protocol) if not pair[0].uses_built_in]
    return max(rivals, key=lambda pair: pair[1]["validation"]["f1"])


def by_frequency(result: Result) -> list[int]:
    return sorted(range(len(result["labels"])), key=lambda label: -sum(result["confusion"][label]))


def _row(run: Run, result: Result) -> list[str]:
    scores = [percent(result["test"][name]) for name in ("accuracy", "precision", "recall")]
    calibrated = percent(result["calibrated"]["test"]["f1"]) if run.preset else ""
    return [title(run), epochs(result), *scores, with_margin(result["test"], "f1"), calibrated]


def _published(done: Done, prefix: str) -> str:
    rows = []
    for run, result in starting(done, prefix + PUBLISHED):
        _, clean = done[run.name.replace(PUBLISHED, CLEAN)]
        leak = percent(result["test"]["f1"] - clean["test"]["f1"])
        rows.append([*_row(run, result), str(result["rank"]), leak])
    return table([*_HEADER, "Rank", "Leak"], rows)


def _targets(done: Done) -> str:
    aims = [
        ("The paper's CNN", done[f"{PUBLISHED}-cnn-word2vec"], _PAPERS_CNN),
        ("Our best from the task's tweets alone", best(done, PUBLISHED), _WINNER),
        ("Our best with extra data †", done[f"{PUBLISHED}-pool-pretrained"], _WINNER),
    ]
    rows = [
        [
            name,
            f"{100 * result['test']['f1']:.2f}",
            percent(aim),
            "yes" if result["test"]["f1"] > aim else "no",
        ]
        for name, (_, result), aim in aims
    ]
    return table(["As published", "Macro-F1", "To pass", "Passed"], rows)


def _findings(done: Done) -> str:
    cnn, bilstm = "cnn-word2vec-trainable", "bilstm-word2vec-trainable"
    claims = [  # the run that should be ahead, then its rivals
        ("The CNN is above the Bi-LSTM", "sample", [cnn, bilstm]),
        ("The Bi-LSTM is above fastText", "sample", [bilstm, "fasttext"]),
        ("The CNN is above the Bi-LSTM", CLEAN, ["cnn-word2vec", "bilstm-word2vec"]),
        ("The Bi-LSTM is above fastText", CLEAN, ["bilstm-word2vec", "fasttext"]),
        ("The CNN is above fastText", CLEAN, ["cnn-word2vec", "fasttext"]),
        ("fastText is above the SVM", CLEAN, ["fasttext", "svm"]),
        ("fastText is above the SVM", PUBLISHED, ["fasttext", "svm"]),
        ("The CNN is best with trainable vectors", "sample", [cnn, "cnn-word2vec-fixed", "cnn-random"]),
        ("So is the Bi-LSTM", "sample", [bilstm, "bilstm-word2vec-fixed", "bilstm-random"]),
    ]
    rows = []
    for claim, prefix, names in claims:
        ours, *rivals = (done[f"{prefix}-{name}"][1]["test"]["f1"] for name in names)
        scores = f"{percent(ours)} against {percent(max(rivals))}"
        rows.append([claim, prefix, scores, verdict(ours - max(rivals))])
    return table(["The paper found", "Tested on", "Macro-F1", "Holds"], rows)


def _grid(result: Result) -> str:
    ranked = list(enumerate(sorted(result["curve"], key=lambda point: -point["f1"]), 1))
    rows = [
        [str(place), *(str(value).lower() for value in point["trial"].values()), percent(point["f1"])]
        for place, point in [*ranked[:_GRID_ROWS], ranked[-1]]
    ]
    return table(["Place", *(f"`{name}`" for name in ranked[0][1]["trial"]), "Validation macro-F1"], rows)


def _labels(done: Done) -> str:
    run, clean = best(done, CLEAN)
    _, published = done[run.name.replace(CLEAN, PUBLISHED)]
    leaked = dict(zip(published["labels"], published["label_f1"], strict=True))
    rows = [
        [name, f"{sum(clean['confusion'][at]):,}", percent(clean["label_f1"][at]), percent(leaked[name])]
        for at in by_frequency(clean)
        for name in [clean["labels"][at]]
    ]
    half, header = len(rows) // 2, ["Emoji", "Tweets", "Clean", "As published"]
    return table(header * 2, [left + right for left, right in zip(rows[:half], rows[half:], strict=True)])
