"""A term's spread over the chapters."""

from mathgraph.core.vocabulary.usage import Usage
from mathgraph.dashboard.figures import theme
from mathgraph.dashboard.figures.axes import parts_axis
from mathgraph.dashboard.view import change


def term_spread(usage: Usage, term: str) -> theme.Figure:
    counts = usage.per_part(term)
    used = counts.nonzero()[0].tolist()
    bars = {
        "type": "bar",
        "x": used,
        "y": (counts / usage.part_sizes)[used].tolist(),
        "width": 0.8,
        "hovertext": [
            f"{theme.wrapped(usage.parts[part])}"
            f"<br>{counts[part]:,} of {usage.part_sizes[part]:,} exercises"
            for part in used
        ],
        "hoverinfo": "text",
        "customdata": [change(part=part + 1, uses="") for part in used],
    }
    return theme.figure(
        [bars],
        height=250,
        xaxis=parts_axis(usage.parts, ticks=20, letters=18, tickangle=-35),
        yaxis=theme.axis("Share of exercises", tickformat=".1~%", rangemode="tozero", nticks=5),
        margin={"l": 64, "r": 8, "t": 24, "b": 80},
    )
