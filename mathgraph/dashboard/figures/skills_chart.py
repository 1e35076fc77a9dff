"""The skill-by-section chart: where each skill is introduced, practiced and last seen."""

from math import ceil
from typing import Any

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints, Mask
from mathgraph.core.skills import Skills
from mathgraph.core.skills.timeline import timeline
from mathgraph.dashboard.figures import theme
from mathgraph.dashboard.figures.skills_map import address_of

ROW_PIXELS = 19
MOST_CHAPTER_TICKS = 24


def skills_by_section(analysis: Analysis, skills: Skills, shown: Ints) -> theme.Figure:
    """A row for each skill of `shown`."""
    course, outline = timeline(analysis, skills), analysis.outline
    sections = outline.section_labels()
    cells = course.counts[shown].tocoo()
    skill_at = shown[cells.row]
    addresses = [address_of(analysis, skills, skill) for skill in shown]
    is_first = cells.col == course.introduced[skill_at]
    is_last = (cells.col == course.last_seen[skill_at]) & ~is_first

    def marks(name: str, chosen: Mask, symbol: str, color: str) -> dict[str, Any]:
        rows, columns, counts = cells.row[chosen], cells.col[chosen], cells.data[chosen]
        sizes = 6 + 9 * np.sqrt(counts / cells.data.max())
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": columns.tolist(),
            "y": rows.tolist(),
            "marker": {"symbol": symbol, "color": color, "opacity": 1, "size": sizes.tolist()},
            "hovertext": [
                f"<b>{theme.wrapped(skills.names[shown[row]])}</b>"
                f"<br>{theme.wrapped(sections[column])}<br>Exercises: {count:,}"
                for row, column, count in zip(rows, columns, counts, strict=True)
            ],
            "hoverinfo": "text",
            "customdata": [addresses[row] for row in rows],
        }

    spans = {
        "type": "scatter",
        "mode": "lines",
        "x": [
            x for k in shown for x in (int(course.introduced[k]), int(course.last_seen[k]), None)
        ],
        "y": [y for row in range(len(shown)) for y in (row, row, None)],
        "line": {"color": theme.FAINT, "width": 2},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    titles, starts = outline.chapters, np.unique(outline.chapter_of_section, return_index=True)[1]
    if len(titles) == 1:
        titles, starts = sections, np.arange(len(sections))
    step = ceil(len(titles) / MOST_CHAPTER_TICKS)
    return theme.figure(
        [
            spans,
            marks("Introduced", is_first, "triangle-right", theme.BLUE),
            marks("Practiced", ~is_first & ~is_last, "circle", theme.SKY),
            marks("Last seen", is_last, "square", theme.RED),
        ],
        height=len(shown) * ROW_PIXELS + 170,
        xaxis=theme.axis(
            side="top",
            range=[-1, len(sections)],
            tickvals=(starts[::step] - 0.5).tolist(),
            ticktext=[theme.label(title, 24) for title in titles[::step]],
            tickangle=-35,
            ticklabeloverflow="allow",
        ),
        yaxis=theme.axis(
            range=[len(shown) - 0.4, -0.6],
            tickvals=list(range(len(shown))),
            ticktext=[theme.label(skills.names[skill], 50) for skill in shown],
            tickfont={"size": 11},
            gridcolor="#f0f2f5",
            automargin=True,
        ),
        margin={"l": 200, "r": 100, "t": 120, "b": 40},
        legend={"orientation": "h", "x": 0, "y": 0, "yanchor": "top", "itemsizing": "constant"},
    )
