"""The heatmaps and the degree plots. `assets/heatmaps.js` and `explore.js` draw over them."""

from functools import partial
from typing import Any

from dash import html

from mathgraph.core.centrality import AXES
from mathgraph.core.curriculum import Exercise
from mathgraph.core.formulas.spans import split
from mathgraph.core.heatmaps import Heatmaps, Window, heatmaps, run_edges
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures.degrees import degrees_figure
from mathgraph.dashboard.figures.heatmaps import heatmaps_figure
from mathgraph.dashboard.pages.explore.place import Place, open_part
from mathgraph.dashboard.view import View

GIST_LETTERS = 90


def _window(zoom: str, size: int) -> Window | None:
    try:
        top, bottom, left, right = (min(int(edge), size) for edge in zoom.split("-"))
    except ValueError:
        return None
    return (top, bottom, left, right) if top < bottom and left < right else None


def heatmap_card(view: View) -> Any:
    place = Place.of(view)
    level = place.level(view.get("level"))
    positions = place.positions(level)
    window = _window(view.get("zoom"), len(positions))
    compute = partial(heatmaps, view.analysis, positions, window, is_book=level == "book")
    if len(positions) == len(view.curriculum) and not window:
        maps: Heatmaps | None = view.analysis.stored(f"heatmaps of the whole {level}", compute)
    else:
        maps = compute() if len(positions) else None
    return fragment(
        "explore/heatmaps.html",
        place=place,
        level=level,
        maps=maps,
        window=window,
        figure=maps and heatmaps_figure(view.analysis, maps),
        navigation=maps and _navigation(view, maps),
    )


def _navigation(view: View, maps: Heatmaps) -> dict[str, Any]:
    """What the browser needs to name the cell under the pointer, and to follow a click on it."""
    outline, exercises = view.analysis.outline, view.curriculum.exercises
    layers = []
    for part, codes, names in (
        ("chapter", outline.chapter_of, outline.chapters),
        ("section", outline.section_of, outline.sections),
    ):
        edges = run_edges(codes[maps.positions])
        if any(names) and len(edges) > 2:
            shown = codes[maps.positions[edges[:-1]]].tolist()
            labels = [names[code] for code in shown]
            layers.append({"part": part, "edges": edges.tolist(), "names": labels, "codes": shown})
    axes: list[dict[str, Any]] = []
    for edges in (maps.row_edges, maps.column_edges):
        axes.append({"edges": edges.tolist()})
        if maps.has_true_cells:
            along = [exercises[at] for at in maps.positions[edges[:-1]]]
            axes[-1] |= {"ids": [each.id for each in along], "gists": [*map(_gist, along)]}
    return {"axes": axes, "layers": layers, "size": len(maps.positions), "afresh": open_part()}


def _gist(exercise: Exercise) -> str:
    """Its start as plain text, in which a formula that needs typesetting is only a gap."""
    spans = split(exercise.content.replace("\n", " "))
    text = "".join(
        "…" if span.is_formula and "\\" in span.source else span.source for span in spans
    )
    return text if len(text) <= GIST_LETTERS else f"{text[:GIST_LETTERS]}…"


def degree_card(view: View) -> Any:
    axis = view.choice("axis", AXES)
    figure = degrees_figure(view.analysis, axis, Place.of(view).levels())
    head = fragment("explore/degrees.html", view=view, axes=AXES, axis=axis)
    return html.Section([head, graph(figure, "Degree and column sum")], className="card")
