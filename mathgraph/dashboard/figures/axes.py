"""An axis along the parts of a book."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from mathgraph.dashboard.figures import theme


def parts_axis(
    names: Sequence[str], title: str = "", ticks: int = 45, letters: int = 24, **settings: Any
) -> dict[str, Any]:
    """Parts stand at 0, 1, 2…, since Plotly joins equal labels. At most `ticks` are named."""
    named = range(0, len(names), ceil(len(names) / ticks))
    shared = {
        "tickvals": list(named),
        "ticktext": [theme.label(names[each], letters) for each in named],
        "tickfont": {"size": 11},
        "range": [-0.5, len(names) - 0.5],
        "ticklabeloverflow": "allow",
        "showgrid": False,
        "automargin": True,
    }
    # Without a standoff, the margin makes room for the labels only, and the title covers them.
    beside = {"title": {"text": theme.label(title), "standoff": 10}}
    return theme.axis() | shared | settings | beside
