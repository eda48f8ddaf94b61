"""The plots of docs/emoji-paper.md."""

import altair as alt

from experiments.emoji.data import CLEAN
from experiments.emoji.tables import best, by_frequency
from experiments.page import Done, starting


def plots(done: Done) -> dict[str, alt.TopLevelMixin]:
    return {"emoji-curves": _curves(done), "emoji-confusion": _confusion(done)}


def _curves(done: Done) -> alt.FacetChart:
    points = [
        {"network": network, "vectors": vectors, "epoch": epoch, "f1": 100 * point["f1"]}
        for run, result in starting(done, "sample-")
        if run.family in ("cnn", "bilstm")
        for network, vectors in [run.title.split(", ", 1)]
        for epoch, point in enumerate(result["curve"], 1)
    ]
    lines = alt.Chart(alt.InlineData(points), width=280, height=200).mark_line(point=True)
    return lines.encode(
        x=alt.X("epoch:Q").axis(tickMinStep=1).scale(zero=False),
        y=alt.Y("f1:Q", title="validation macro-F1, %").scale(zero=False),
        color=alt.Color("vectors:N", sort=None, title=None),
    ).facet(alt.Column("network:N", sort=None, title=None))


def _confusion(done: Done) -> alt.LayerChart:
    _, result = best(done, CLEAN)
    order, counts = by_frequency(result), result["confusion"]
    cells = [
        {
            "true": result["labels"][true],
            "predicted": result["labels"][predicted],
            "share": round(100 * counts[true][predicted] / sum(counts[true])),
        }
        for true in order
        for predicted in order
        if sum(counts[true])
    ]
    grid = alt.Chart(alt.InlineData(cells), width=520, height=520).encode(
        x=alt.X("predicted:N", sort=None).axis(labelAngle=0, labelFontSize=15, orient="top"),
        y=alt.Y("true:N", sort=None).axis(labelFontSize=15),
    )
    shade = alt.Color("share:Q", legend=None).scale(range=["#ffffff", "#1c3f94"], interpolate="rgb")
    ink = alt.when(alt.datum.share > 40).then(alt.value("white")).otherwise(alt.value("black"))
    numbers = grid.mark_text(fontSize=10, aria=False).encode(text="share:Q", color=ink)
    return grid.mark_rect(aria=False).encode(color=shade) + numbers
