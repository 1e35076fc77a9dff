"""The measures' heatmaps side by side, on shared axes (the paper's Figure 2).

They are images in an SVG (`templates/heatmaps.html`), not a Plotly figure: a browser needs over a
second to start Plotly, and 80 ms for each redraw.
"""

import base64
import io
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from plotly.colors import sequential

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.heatmaps import Heatmaps, run_edges
from mathgraph.core.measures import MEASURES
from mathgraph.dashboard.figures import theme

LEVELS = 255
TYPICAL_BRIGHTNESS = 0.25
# How many lines of text fit down a heatmap, and how many letters across it.
LINES, LETTERS = 20, 40
MOST_BOUNDARIES = 60
# Sections differ in length, so their cells are spread over this many pixels a side.
UNEVEN_PIXELS = 600

Levels = NDArray[np.uint8]

_NUMBER = r"\d+(?:[.-]\d+)*"


@dataclass(frozen=True)
class Picture:
    """A cell's level is `LEVELS * (value / top) ** power`. `levels` holds them all, in base64."""

    title: str
    top: str
    power: float
    levels: str
    image: str


@dataclass(frozen=True)
class Axis:
    """Places along it run from 0 to 1."""

    labels: dict[float, str]
    boundaries: list[float]


@dataclass(frozen=True)
class HeatmapsFigure:
    pictures: list[Picture]
    rows: Axis
    columns: Axis
    color_bar: str


def heatmaps_figure(analysis: Analysis, maps: Heatmaps) -> HeatmapsFigure:
    edges, names = _parts(analysis, maps)
    return HeatmapsFigure(
        [_picture(MEASURES[name].title, values, maps) for name, values in maps.values.items()],
        _axis(edges, names, maps.row_edges, across=False),
        _axis(edges, names, maps.column_edges, across=True),
        _png(np.arange(LEVELS, -1, -1, dtype=np.uint8)[:, None]),
    )


def _picture(title: str, values: Floats, maps: Heatmaps) -> Picture:
    levels, top, power = _levels(values)
    pixels = levels
    if maps.by_section:
        middles = (np.arange(UNEVEN_PIXELS) + 0.5) / UNEVEN_PIXELS * len(maps.positions)
        cells = np.searchsorted(maps.row_edges, middles) - 1
        pixels = levels[cells][:, cells]
    top_text = np.format_float_positional(top, trim="-")
    return Picture(
        title, top_text, power, base64.b64encode(levels.tobytes()).decode(), _png(pixels)
    )


def _levels(values: Floats) -> tuple[Levels, float, float]:
    """A few outliers cannot set `top`, and the power keeps the typical cell dark, so that
    structure stands out under every measure."""
    positive = values[values > 0]
    typical, high = np.quantile(positive, [0.5, 0.995]) if positive.size else (1.0, 1.0)
    top = float(f"{high:.2g}")
    power = float(np.clip(np.log(TYPICAL_BRIGHTNESS) / min(np.log(typical / top), -0.1), 0.4, 1.5))
    return np.ceil(np.clip(values / top, 0, 1) ** power * LEVELS).astype(np.uint8), top, power


def _palette() -> bytes:
    stops = np.array([ImageColor.getrgb(color) for color in getattr(sequential, theme.COLOR_SCALE)])
    places = np.linspace(0, len(stops) - 1, LEVELS + 1)
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return np.column_stack(channels).round().astype(np.uint8).tobytes()


_PALETTE = _palette()


def _png(levels: Levels) -> str:
    image, file = Image.fromarray(levels), io.BytesIO()
    image.putpalette(_PALETTE)
    image.save(file, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def _parts(analysis: Analysis, maps: Heatmaps) -> tuple[Ints, list[str]]:
    """The edges and names of the chapters along the axes or, zoomed in, of the sections."""
    outline = analysis.outline
    chapters = outline.chapter_of[maps.positions]
    spans_chapters = any(
        chapters[edges[0]] != chapters[edges[-1] - 1]
        for edges in (maps.row_edges, maps.column_edges)
    )
    use_chapters = spans_chapters or not outline.has_sections
    codes = chapters if use_chapters else outline.section_of[maps.positions]
    edges = run_edges(codes)
    names = outline.chapters if use_chapters else outline.sections
    return edges, [names[code] for code in codes[edges[:-1]]]


def _short(name: str) -> str:
    """“1.2” for “1.2 Add Whole Numbers”, “3” for “Unit 2, Lesson 3: Rates”, “Test” for
    “Chapter 1 Test”."""
    if found := re.match(rf"{_NUMBER}|.*\b(Review|Test)\b|(?:\w+ ({_NUMBER})[,:]? ?)+", name):
        return found[found.lastindex or 0]
    return name if len(name) <= 7 else f"{name[:6]}…"


def _axis(edges: Ints, names: list[str], cells: Ints, across: bool) -> Axis:
    """A label in the middle of each part that has room for one. One part alone is numbered."""
    first, count = int(cells[0]), int(cells[-1] - cells[0])
    places = (np.clip(edges - first, 0, count) / count).tolist()
    labels: dict[float, str] = {}
    taken = -1.0
    for (start, end), name in zip(pairwise(places), names, strict=True):
        if name and 0 < end - start < 1:
            text = _short(name)
            reach = ((len(text) + 1) / LETTERS if across else 1 / LINES) / 2
            middle = min((start + end) / 2, 1 - reach if across else 1)
            if middle - reach >= taken and middle > start:
                labels[middle], taken = text, middle + reach
    if not labels:
        numbered = (int(share * count) for share in (0.125, 0.375, 0.625, 0.875))
        labels = {(at + 0.5) / count: f"{first + at + 1:,}" for at in numbered}
    inside = [place for place in places if 0 < place < 1]
    return Axis(labels, inside if len(inside) <= MOST_BOUNDARIES else [])
