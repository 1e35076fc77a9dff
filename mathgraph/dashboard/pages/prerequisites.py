"""The Prerequisites page: what each section or skill builds on, and the evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from dash import html

from mathgraph.core.arrays import Ints
from mathgraph.core.audit.roles import LOOKING_BACK, roles
from mathgraph.core.prerequisites import section_prerequisites, skill_prerequisites
from mathgraph.core.prerequisites.examples import example_pair
from mathgraph.core.prerequisites.exports import NEEDS_SECTIONS, ranked_table
from mathgraph.core.prerequisites.ranking import Ranked
from mathgraph.core.skills import discover
from mathgraph.core.skills.timeline import timeline
from mathgraph.core.tables import Table
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures.prerequisites import arc_diagram
from mathgraph.dashboard.page import Page, Panel
from mathgraph.dashboard.view import View, change

TABS = {"section": "Of sections", "skill": "Of skills"}
ROWS = 90
MOST_CHOICES = 1000
MOST_FOLLOWERS = 12


@dataclass(frozen=True)
class Parts:
    """The sections or the skills. An address names a part by one of its exercises."""

    noun: str
    names: Sequence[str]
    part_of: Ints
    order: list[int]
    ranked: Ranked
    ids: list[str]
    selected: int

    def address(self, part: int) -> str:
        return change(exercise=self.ids[part])

    def followers(self) -> list[int]:
        """The parts that may build on the selected one, the likeliest first."""
        scores = {
            part: need.score
            for part in self.order
            for need in self.ranked[part]
            if need.earlier == self.selected
        }
        return sorted(scores, key=lambda part: -scores[part])

    def around(self, count: int) -> list[int]:
        """A stretch of the book that ends a little after the selected part."""
        end = max(count, min(self.order.index(self.selected) + count // 3, len(self.order)))
        return self.order[end - count : end]


def _noun(view: View) -> str:
    has_sections = len(view.analysis.outline.sections) > 1
    return view.choice("of", TABS, "section") if has_sections else "skill"


def _parts(view: View) -> Parts:
    analysis, noun = view.analysis, _noun(view)
    if noun == "skill":
        skills = discover(analysis, view.book.edits)
        names, part_of = skills.names, skills.skill_of
        order = timeline(analysis, skills).order.tolist()
        ranked = skill_prerequisites(analysis, skills)
    else:
        names, part_of = analysis.outline.section_labels(), analysis.outline.section_of
        order, ranked = list(range(len(names))), section_prerequisites(analysis)
    firsts = np.unique(part_of, return_index=True)[1]
    ids = [view.curriculum.exercises[position].id for position in firsts]
    position = view.curriculum.positions.get(view.get("exercise"))
    selected = _showcase(view, part_of, order, ranked) if position is None else part_of[position]
    return Parts(noun, names, part_of, order, ranked, ids, int(selected))


def _showcase(view: View, part_of: Ints, order: list[int], ranked: Ranked) -> int:
    """An early part with strong suggestions. That a review builds on its chapter is no news."""
    teaches = np.bincount(part_of, ~np.isin(roles(view.analysis), LOOKING_BACK)) > 0
    return max(order[:ROWS], key=lambda part: (teaches[part], sum(n.score for n in ranked[part])))


def heading(view: View) -> Any:
    notice = NEEDS_SECTIONS if len(view.analysis.outline.sections) < 2 else ""
    return fragment(
        "prerequisites/heading.html", view=view, tabs=TABS, noun=_noun(view), notice=notice
    )


def overview(view: View) -> Any:
    parts = _parts(view)
    if len(parts.order) < 2:
        return None
    shown = parts.around(ROWS)
    addresses = [parts.address(part) for part in shown]
    figure = arc_diagram(parts.names, parts.ranked, shown, parts.selected, addresses)
    caption = fragment("prerequisites/overview.html", parts=parts, shown=shown)
    return html.Section([caption, graph(figure, "Suggested prerequisites")], className="card")


def detail(view: View) -> Any:
    parts, exercises = _parts(view), view.curriculum.exercises
    here = np.flatnonzero(parts.part_of == parts.selected)
    needs = []
    for need in parts.ranked[parts.selected]:
        there = np.flatnonzero(parts.part_of == need.earlier)
        pair = example_pair(view.analysis, there, here, need.evidence)
        needs.append((need, *(exercises[position] for position in pair)))
    followers = parts.followers()
    return fragment(
        "prerequisites/detail.html",
        view=view,
        parts=parts,
        needs=needs,
        followers=followers[:MOST_FOLLOWERS],
        follower_count=len(followers),
        choices=[(parts.ids[part], parts.names[part]) for part in parts.around(MOST_CHOICES)],
    )


def _table(view: View) -> Table:
    parts = _parts(view)
    return ranked_table(parts.noun, parts.names, parts.ranked, parts.order)


def _layout(panels: Mapping[str, Any]) -> list[Any]:
    return [panels["heading"], html.Div([panels["detail"], panels["overview"]], className="grid")]


PAGE = Page(
    panels=(
        Panel("heading", heading, ("of",)),
        Panel("detail", detail, ("of", "exercise")),
        Panel("overview", overview, ("of", "exercise")),
    ),
    layout=_layout,
    downloads={"prerequisites": _table},
)
