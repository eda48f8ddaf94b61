"""The plots of docs/sentiment-paper.md: each study's scores over training."""

from collections.abc import Mapping

import altair as alt

from experiments.page import Done
from experiments.run import Result
from experiments.scoring import MEASURES
from experiments.sentiment.runs import PASSES, STUDIES, spelled, study_name

_ERROR = "error (training loss)"


def plots(done: Done) -> dict[str, alt.TopLevelMixin]:
    charts = {
        f"sentiment-{setting}": _curves(
            {spelled(value): (done[study_name(setting, value)][1], 1) for value in values}, setting, "epoch"
        )
        for setting, values in STUDIES.items()
    }
    methods = {method: (done[f"training-{method}"][1], passes) for method, passes in PASSES.items()}
    return charts | {"sentiment-training": _curves(methods, "training", "passes for each tweet")}


def _curves(lines: Mapping[str, tuple[Result, int]], legend: str, axis: str) -> alt.FacetChart:
    """Each line has a result, and how far along the axis an epoch goes."""
    points = [
        {"line": line, "at": epoch * step, "measure": measure, "value": round(value, 4)}
        for line, (result, step) in lines.items()
        for epoch, point in enumerate(result["curve"], 1)
        for measure, value in {_ERROR: point["loss"], **{name: point[name] for name in MEASURES}}.items()
    ]
    chart = alt.Chart(alt.InlineData(points), width=125, height=140).mark_line(aria=False)
    return (
        chart.encode(
            x=alt.X("at:Q", title=axis).scale(zero=False),
            y=alt.Y("value:Q", title=None).scale(zero=False),
            color=alt.Color("line:N", sort=list(lines), title=legend).legend(orient="top"),
        )
        .facet(alt.Column("measure:N", sort=[_ERROR, *MEASURES], title=None), spacing=8)
        .resolve_scale(y="independent")
    )
