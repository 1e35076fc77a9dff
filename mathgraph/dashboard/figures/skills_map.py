"""The skill map: skills in the order the book introduces them, with prerequisite arrows.

Each skill has a cell of its own, so that every name can be read without zooming.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any
from urllib.parse import urlencode

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.prerequisites import skill_prerequisites
from mathgraph.core.skills import Skills
from mathgraph.core.skills.timeline import timeline
from mathgraph.dashboard.figures import theme
from mathgraph.dashboard.figures.prerequisites import Point, arrows

MOST_SKILLS = 150
MOST_TITLES = 40
MOST_ROWS = 21
ROW_PIXELS = 47
NARROWEST_COLUMN = 168
WIDEST_COLUMN = 300
USUAL_WIDTH = 1240
LETTER_PIXELS = 5.9
# With no skill open, only arrows this many columns long are drawn: longer ones hide the names.
LONGEST_ARROW = 3

Needs = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Column:
    title: str
    skills: list[int]


def skill_map(
    analysis: Analysis, skills: Skills, chapter: int | None = None, selected: int | None = None
) -> theme.Figure:
    """The whole book by chapter, or one `chapter` by section beside what it builds on.

    `layout.meta` has the least `width` at which names do not overlap, and the share of it at
    which the selected skill stands, as `focus`.
    """
    course = timeline(analysis, skills)
    needs = [[each.earlier for each in ranked] for ranked in skill_prerequisites(analysis, skills)]
    columns = _columns(analysis, skills, chapter, needs, selected)
    place = {
        skill: (float(x), float(y))
        for x, column in enumerate(columns)
        for y, skill in enumerate(column.skills)
    }
    shown = list(place)
    pixels = np.clip(USUAL_WIDTH // len(columns), NARROWEST_COLUMN, WIDEST_COLUMN)
    letters = int((pixels - 34) / LETTER_PIXELS)
    sections = analysis.outline.section_labels()
    nodes = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [place[skill][0] for skill in shown],
        "y": [place[skill][1] for skill in shown],
        "text": [theme.wrapped(skills.names[skill], letters, 3) for skill in shown],
        "textposition": "middle right",
        "textfont": {"size": 11, "shadow": ", ".join(["0 0 3px #fff"] * 4)},
        "hovertext": [
            f"<b>{theme.wrapped(skills.names[skill])}</b><br>Exercises: {skills.sizes[skill]:,}"
            f"<br>{theme.wrapped(sections[course.introduced[skill]])}"
            for skill in shown
        ],
        "hoverinfo": "text",
        "customdata": [address_of(analysis, skills, skill) for skill in shown],
        "marker": {
            "size": (5 + 19 * np.sqrt(skills.sizes[shown] / skills.sizes.max())).round(1).tolist(),
            "color": [chapter_color(course.chapter[skill]) for skill in shown],
            "opacity": 1,
            "line": {
                "color": [theme.INK if skill == selected else "#fff" for skill in shown],
                "width": [3 if skill == selected else 1 for skill in shown],
            },
        },
    }
    rows = max(4, *(len(column.skills) for column in columns))
    titles = [
        {
            "x": x - 0.06,
            "y": -0.6,
            "text": f"<b>{theme.wrapped(column.title, letters * 5 // 6, 2)}</b>",
        }
        | {"showarrow": False, "xanchor": "left", "yanchor": "bottom", "align": "left"}
        for x, column in enumerate(columns)
        if column.title
    ]
    return theme.figure(
        [*_arrow_traces(place, needs, selected), nodes],
        height=round((rows + 1.2) * ROW_PIXELS) + 28,
        xaxis={"visible": False, "range": [-0.25, len(columns)]},
        yaxis={"visible": False, "range": [rows - 0.4, -1.6]},
        margin={"l": 4, "r": 4, "t": 24, "b": 4},
        annotations=titles,
        showlegend=False,
        hoverdistance=40,
        uirevision=f"{skills.level} {chapter}",
        meta={
            "width": int(pixels * (len(columns) + 0.25)),
            "focus": (place[selected][0] + 0.6) / (len(columns) + 0.25)
            if selected in place
            else "",
        },
    )


def chapter_color(chapter: int) -> str:
    return theme.PALETTE[chapter % len(theme.PALETTE)]


def address_of(analysis: Analysis, skills: Skills, skill: int) -> str:
    """A link opens a skill by its most typical exercise, since skill numbers do not last."""
    exercise = analysis.curriculum.exercises[skills.typical(skill)[0]]
    return "?" + urlencode({"exercise": exercise.id, "from": ""})


def _columns(
    analysis: Analysis, skills: Skills, chapter: int | None, needs: Needs, selected: int | None
) -> list[Column]:
    course, outline = timeline(analysis, skills), analysis.outline
    order = course.introduced_in(chapter)
    wanted = [] if selected is None else [selected, *needs[selected]]
    priority = np.where(np.isin(order, wanted), np.inf, skills.sizes[order])
    shown = order[np.sort(np.argsort(-priority, kind="stable")[:MOST_SKILLS])].tolist()
    if chapter is None and len(outline.chapters) > 1:
        shown.sort(key=course.chapter.__getitem__)
        parts = groupby(shown, lambda skill: outline.chapters[course.chapter[skill]])
    else:
        parts = groupby(shown, lambda skill: outline.sections[course.introduced[skill]])
    titled = [(title, list(members)) for title, members in parts]
    if len(titled) > MOST_TITLES:
        titled = [("", shown)]
    outside = {*wanted, *(best for skill in shown for best in needs[skill][:1])} - set(shown)
    if chapter is not None:
        titled.insert(0, ("Other chapters", [k for k in course.order.tolist() if k in outside]))
    columns = [each for title, members in titled for each in _wrapped(title, members)]
    return columns or [Column("", [])]


def _wrapped(title: str, members: list[int]) -> Iterable[Column]:
    if members:
        for number, part in enumerate(np.array_split(members, ceil(len(members) / MOST_ROWS))):
            yield Column("" if number else title, part.tolist())


def _arrow_traces(
    place: Mapping[int, Point], needs: Needs, selected: int | None
) -> list[dict[str, Any]]:
    def curves(pairs: Iterable[tuple[int, int]]) -> list[tuple[Point, Point, Point]]:
        ends = [(place[a], place[b]) for a, b in pairs if a in place and b in place]
        return [(a, (max(a[0], b[0]) - 0.35, (a[1] + b[1]) / 2), b) for a, b in ends]

    if selected is None or selected not in place:
        strongest = curves((needs[skill][0], skill) for skill in place if needs[skill])
        short = (curve for curve in strongest if curve[2][0] - curve[0][0] <= LONGEST_ARROW)
        return [arrows(short, "rgba(86,97,112,0.28)", 1)]
    return [
        arrows(curves((each, selected) for each in needs[selected]), theme.BLUE, 2),
        arrows(curves((selected, each) for each in place if selected in needs[each]), theme.RED, 1),
    ]
