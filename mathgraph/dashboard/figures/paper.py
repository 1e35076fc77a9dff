"""The paper's Figures 3 and 4, from a summary."""

from typing import Any

import numpy as np

from mathgraph.core.measures import MEASURES, PAPER_MEASURES
from mathgraph.core.summary import Summary
from mathgraph.dashboard.figures import theme

_LINES = dict(
    zip(
        PAPER_MEASURES,
        ((theme.BLUE, "circle"), (theme.ORANGE, "square"), (theme.GREEN, "diamond")),
        strict=True,
    )
)


def _series(measure: str, x: list[float], y: list[float], **changes: Any) -> dict[str, Any]:
    color, symbol = _LINES[measure]
    look = {"mode": "lines+markers", "marker": {"color": color, "symbol": symbol}}
    return {"type": "scatter", "name": MEASURES[measure].title, "x": x, "y": y} | look | changes


def distributions_figure(summary: Summary) -> theme.Figure:
    data = []
    for measure, histogram in summary["figure3"].items():
        edges = np.array(histogram["edges"])
        name = f"{MEASURES[measure].title} ({histogram['zero_share']:.0%} are 0)"
        middles = np.sqrt(edges[:-1] * edges[1:]).tolist()
        data.append(_series(measure, middles, histogram["shares"], name=name))
    return theme.figure(
        data,
        xaxis=theme.axis("value (logarithmic)", type="log", exponentformat="power", dtick=1),
        yaxis=theme.axis("share of all pairs", tickformat="~%", rangemode="tozero"),
    )


def column_sums_figure(summary: Summary) -> theme.Figure:
    points = summary["figure4"]["mean_column_sums"]

    def column(name: str) -> list[float]:
        return [point[name] for point in points]

    degrees = column("bipartite_degree")
    cube_root = _series(
        "bipartite-walk",
        degrees,
        column("bipartite-walk-cube-root"),
        name="Through terms, cube root",
        mode="lines",
        line={"dash": "dot", "color": theme.GREEN},
    )
    return theme.figure(
        [*(_series(measure, degrees, column(measure)) for measure in PAPER_MEASURES), cube_root],
        xaxis=theme.axis("number of terms in the exercise", dtick=1),
        yaxis=theme.axis("attraction (mean column sum)", rangemode="tozero"),
    )
