"""The plots of `moodring compare`, drawn by Altair into images that need no script."""

import base64
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import altair as alt
import vl_convert

if TYPE_CHECKING:
    from moodring.training.comparison import Result

_WIDTH, _HEIGHT = 380, 200
_AXES = {"labelFontSize": 12, "gridColor": "#8884", "tickCount": 4}
_DARK = "<style>@media (prefers-color-scheme: dark) { text { fill: #eceef2 } }</style>"
_F1 = "macro-F1, %"


class Plot(NamedTuple):
    title: str
    source: str  # a data: address


def overview(results: Sequence["Result"]) -> list[Plot]:
    rows = [
        {
            "family": result.family,
            "f1": 100 * result.evaluation.f1,
            "low": 100 * result.evaluation.intervals["f1"][0],
            "high": 100 * result.evaluation.intervals["f1"][1],
            "seconds": result.training_seconds,
            "speed": result.messages_per_second,
            "size": result.size_bytes / 1e6,
        }
        for result in results
    ]
    colour = alt.Color("family:N", sort=[result.family for result in results], title=None)
    base = alt.Chart(alt.InlineData(rows), width=_WIDTH, height=_HEIGHT).encode(color=colour.legend(None))
    ranked = base.encode(y=alt.Y("family:N", sort=None, title=None))
    return [
        _drawn("Score, with its 95% interval", _scores(ranked)),
        _drawn("Score against speed", _against_speed(base)),
        _drawn("Training time", ranked.mark_bar().encode(x=alt.X("seconds:Q", title="seconds"))),
        _drawn("Size", ranked.mark_bar().encode(x=alt.X("size:Q", title="MB"))),
        _drawn("Learning curves, on the validation texts", _curves(results).encode(color=colour)),
    ]


def _scores(ranked: alt.Chart) -> Any:
    scale = alt.Scale(zero=False)
    intervals = ranked.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", scale=scale, title=_F1), x2="high:Q")
    return intervals + ranked.mark_circle(size=110, opacity=1).encode(x="f1:Q")


def _against_speed(base: alt.Chart) -> Any:
    placed = base.encode(
        x=alt.X("speed:Q", title="messages a second").scale(type="log", padding=20).axis(format="~s"),
        y=alt.Y("f1:Q", title=_F1).scale(zero=False, padding=20),
    )
    return placed.mark_circle(size=110, opacity=1) + placed.mark_text(dy=-12).encode(text="family:N")


def _curves(results: Sequence["Result"]) -> alt.Chart:
    points = [
        {"family": result.family, "done": point["done"] / result.curve[-1]["done"], "f1": 100 * point["f1"]}
        for result in results
        for point in result.curve
    ]
    return (
        alt.Chart(alt.InlineData(points), width=_WIDTH - 60, height=_HEIGHT)
        .mark_line(point=True)
        .encode(
            x=alt.X("done:Q", title="share of the family's training").scale(domain=[0, 1]).axis(format="%"),
            y=alt.Y("f1:Q", title=_F1).scale(zero=False),
        )
    )


def _drawn(title: str, chart: Any) -> Plot:
    styled = chart.configure(padding=14, background="transparent", view={"stroke": None}, axis=_AXES)
    image = vl_convert.vegalite_to_svg(styled.to_dict(), allowed_base_urls=[]).replace(
        "</svg>", _DARK + "</svg>"
    )
    return Plot(title, f"data:image/svg+xml;base64,{base64.b64encode(image.encode()).decode()}")
