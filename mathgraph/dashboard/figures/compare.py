"""The section-by-section heatmap of two curricula."""

import numpy as np

from mathgraph.core.compare import Side, overlap
from mathgraph.dashboard.figures import theme
from mathgraph.dashboard.figures.axes import parts_axis


def overlap_figure(side: Side, other: Side) -> theme.Figure:
    """A click on a cell lists the exercises behind it."""
    values, rows, columns = overlap(side, other), side.parts[0], other.parts[0]
    cells = np.argwhere(values > 0).tolist()
    heatmap = {
        "type": "heatmap",
        "z": theme.packed(np.ceil(values * 100).clip(0, 100).astype(np.uint8)),
        "zmin": 0,
        "zmax": 100,
        "colorscale": theme.COLOR_SCALE,
        "colorbar": {"thickness": 10, "outlinewidth": 0, "tickvals": [0, 50, 100]}
        | {"ticktext": ["0", "0.5", "1"]},
        "hoverinfo": "skip",
    }
    # Only cells with a match carry a label and a link, which keeps the figure small.
    links = {
        "type": "scatter",
        "mode": "markers",
        "x": [column for _, column in cells],
        "y": [row for row, _ in cells],
        "marker": {"opacity": 0, "size": 10, "color": "#fff"},
        "hovertext": [
            f"{theme.label(rows[row])}<br>→ {theme.label(columns[column])}"
            f"<br><b>{values[row, column]:.2f}</b>"
            for row, column in cells
        ],
        "hoverinfo": "text",
        "customdata": [f"?tab=matches&part={row}&in={column}&page=" for row, column in cells],
    }
    return theme.figure(
        [heatmap, links],
        height=int(np.clip(len(rows) * 26, 120, 640)) + 190,
        xaxis=parts_axis(columns, other.name, tickangle=-50),
        yaxis=parts_axis(rows, side.name, letters=32, range=[len(rows) - 0.5, -0.5]),
        margin={"l": 60, "r": 16, "t": 28, "b": 60},
        showlegend=False,
    )
