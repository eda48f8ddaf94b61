"""The tables of docs/sentiment-paper.md."""

from benchmarks.tables import table
from experiments.page import Done, epochs, percent, starting, title, with_margin
from experiments.run import BUILT_IN, Result, Run
from experiments.sentiment.runs import PASSES, STUDIES, spelled, study_name

_STUDY_HEADER = ["Epoch", "Accuracy", "Precision", "Recall", "Macro-F1", "The 359", "CPU seconds"]
_BEST_MLP, _BEST_FAMILY = 0.75, 0.86  # the accuracy to reach


def tables(done: Done) -> dict[str, str]:
    written, families = starting(done, "all-"), [*starting(done, "sample-"), done[BUILT_IN]]
    studies = {
        setting: table(
            [f"`{setting}`", *_STUDY_HEADER],
            [_study_row(spelled(value), done[study_name(setting, value)][1]) for value in values],
        )
        for setting, values in STUDIES.items()
    }
    methods = [_study_row(method, done[f"training-{method}"][1]) for method in PASSES]
    return studies | {
        "targets": _targets([*written, *families]),
        "written": _models(written),
        "families": _models(families),
        "band": _band([*written, *families]),
        "training": table(["`training`", *_STUDY_HEADER], methods),
    }


def _study_row(name: str, result: Result) -> list[str]:
    scores = [percent(result["test"][measure]) for measure in ("precision", "recall", "f1")]
    accuracy, manual = with_margin(result["test"], "accuracy"), percent(result["manual"]["accuracy"])
    return [name, epochs(result), accuracy, *scores, manual, str(result["cpu_seconds"])]


def _models(pairs: list[tuple[Run, Result]]) -> str:
    rows = [
        [
            title(run),
            f"{result['texts']:,}" if "texts" in result else "",
            epochs(result),
            with_margin(result["test"], "accuracy"),
            *(percent(result["test"][measure]) for measure in ("precision", "recall", "f1")),
            percent(result["people"]["accuracy"]),
            with_margin(result["manual"], "accuracy"),
        ]
        for run, result in pairs
    ]
    header = ["Model", "Tweets", "Epoch", "Accuracy", "Precision", "Recall", "Macro-F1", "People", "The 359"]
    return table(header, rows)


def _band(pairs: list[tuple[Run, Result]]) -> str:
    fields = ("neutral_inside", "others_inside", "accuracy", "f1")
    rows = [
        [title(run), *(percent(result["band"][name]) for name in fields)]
        for run, result in pairs
        if run.family == "mlp"
    ]
    return table(["Model", "Neutral tweets in the band", "Others in the band", "Accuracy", "Macro-F1"], rows)


def _targets(pairs: list[tuple[Run, Result]]) -> str:
    aims = [
        ("The best `mlp`", [pair for pair in pairs if pair[0].family == "mlp"], _BEST_MLP),
        (
            "The best from Sentiment140 alone",
            [pair for pair in pairs if not pair[0].uses_built_in],
            _BEST_FAMILY,
        ),
        ("The best of all", pairs, _BEST_FAMILY),
    ]
    rows = []
    for name, rivals, aim in aims:
        run, result = max(rivals, key=lambda pair: pair[1]["people"]["accuracy"])
        accuracy = result["manual"]["accuracy"]
        rows.append([name, title(run), percent(accuracy), percent(aim), "yes" if accuracy >= aim else "no"])
    return table(["On the 359", "Model", "Accuracy", "To reach", "Reached"], rows)
