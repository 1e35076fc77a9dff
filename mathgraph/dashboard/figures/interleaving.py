"""How interleaved each section's practice is, against a shuffle of the same exercises."""

from collections.abc import Sequence

from mathgraph.core.audit.interleaving import Mixing
from mathgraph.dashboard.figures import theme
from mathgraph.dashboard.figures.axes import parts_axis


def interleaving_figure(sections: Sequence[Mixing], labels: Sequence[str]) -> theme.Figure:
    names = [labels[each.section] or "The whole book" for each in sections]
    places = list(range(len(sections)))
    hover = {
        "hovertext": [
            f"<b>{theme.label(name)}</b><br>{each.share:.0%} change skill "
            f"({each.shuffled:.0%} if shuffled)<br>Exercises: {len(each.exercises):,}"
            f"<br>Skills: {each.skills:,}"
            for name, each in zip(names, sections, strict=True)
        ],
        "hoverinfo": "text",
    }
    as_written = {"type": "bar", "name": "As written", "y": [each.share for each in sections]}
    shuffled = {
        "type": "scatter",
        "mode": "markers",
        "name": "If shuffled",
        "y": [each.shuffled for each in sections],
        "marker": {"symbol": "diamond", "color": theme.ORANGE},
    }
    return theme.figure(
        [trace | hover | {"x": places} for trace in (as_written, shuffled)],
        height=420,
        margin={"l": 100, "r": 16, "t": 28, "b": 44},
        xaxis=parts_axis(names, tickangle=-50),
        yaxis=theme.axis("Differs from the one before", tickformat=".0%", range=[0, 1.03]),
    )
