"""HTML from templates, for the pages and the report. Users' text is always escaped."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from mathgraph.core.formulas.spans import split
from mathgraph.core.formulas.typeset import to_mathml
from mathgraph.core.measures import MEASURES
from mathgraph.core.messages import counted
from mathgraph.dashboard.view import change

Mark = Sequence[Any]


def typeset(text: str, marks: Iterable[Mark] = ()) -> Markup:
    """Text with its formulas as MathML. A mark is `(start, end)` or `(start, end, css_class)`."""
    classed = [(mark[0], mark[1], mark[2] if len(mark) > 2 else "why") for mark in marks]
    pieces = []
    for span in split(text):
        touching = [mark for mark in classed if mark[0] < span.end and mark[1] > span.start]
        cuts = {span.start, span.end}
        if not span.is_formula:
            cuts.update(cut for mark in touching for cut in mark[:2] if span.start < cut < span.end)
        for start, end in pairwise(sorted(cuts)):
            piece = to_mathml(span.source) if span.is_formula else escape(text[start:end])
            if classes := sorted({name for a, b, name in touching if a < end and b > start}):
                piece = f'<mark class="{escape(" ".join(classes))}">{piece}</mark>'
            pieces.append(piece)
    return Markup("".join(pieces))


def excerpt(text: str, length: int) -> Markup:
    """The start of a text, typeset on one line. It ends at a space, and never in a formula."""
    space = text.rfind(" ", length // 2, length + 1)
    end = len(text) if len(text) <= length else space if space > 0 else length
    end = next(
        (span.end for span in split(text) if span.is_formula and span.start < end < span.end), end
    )
    return typeset(text[:end].replace("\n", " ") + ("…" if end < len(text) else ""))


def number(value: float | None) -> str:
    """Three significant digits, never in scientific notation."""
    if value is None:
        return "–"
    if value == int(value) or abs(value) >= 100:
        return f"{value:,.0f}"
    decimals = 2 - int(f"{value:.2e}".split("e")[1])
    return f"{value:.{max(decimals, 0)}f}"


_templates = Environment(
    loader=PackageLoader("mathgraph.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(typeset=typeset, excerpt=excerpt, number=number, plural=counted)
_templates.globals.update(change=change, MEASURES=MEASURES)


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)
