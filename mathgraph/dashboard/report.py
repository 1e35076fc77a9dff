"""One self-contained HTML file with the heatmaps, skills and findings of a curriculum."""

import base64
from collections.abc import Collection
from importlib.resources import files

import numpy as np
import orjson
from markupsafe import Markup

from mathgraph.core.analysis import Analysis
from mathgraph.core.audit import audit
from mathgraph.core.audit.interleaving import mixing
from mathgraph.core.edits import Edit
from mathgraph.core.heatmaps import heatmaps
from mathgraph.core.progress import report
from mathgraph.core.skills.timeline import timeline
from mathgraph.dashboard.figures.heatmaps import heatmaps_figure
from mathgraph.dashboard.figures.interleaving import interleaving_figure
from mathgraph.dashboard.figures.skills_chart import skills_by_section
from mathgraph.dashboard.figures.skills_map import MOST_SKILLS, skill_map
from mathgraph.dashboard.rendering import render

MOST_FINDINGS = 200
MOST_CHARTED_SKILLS = 60
MOST_SECTIONS = 400
CONFIG = {"displaylogo": False, "showSendToCloud": False, "showTips": False, "responsive": True}
FONT = "fonts/latinmodern-math.woff2"


def build_report(analysis: Analysis, edits: Collection[Edit] = (), name: str = "") -> str:
    result = audit(analysis, edits)
    skills, labels = result.survey.skills, result.survey.labels
    report("Drawing the report")
    course, maps = timeline(analysis, skills), heatmaps(analysis)

    def largest(count: int) -> list[int]:
        kept = np.argsort(-skills.sizes, kind="stable")[:count]
        return course.order[np.isin(course.order, kept)].tolist()

    figures = {"map": skill_map(analysis, skills)}
    if len(labels) > 1:
        charted = np.array(largest(MOST_CHARTED_SKILLS))
        figures["chart"] = skills_by_section(analysis, skills, charted)
        if sections := mixing(result.survey)[:MOST_SECTIONS]:
            figures["interleaving"] = interleaving_figure(sections, labels)
    return render(
        "report.html",
        name=name or analysis.curriculum.name,
        analysis=analysis,
        by_section=maps.by_section,
        heatmaps_figure=heatmaps_figure(analysis, maps),
        skills=skills,
        course=course,
        listed=largest(MOST_SKILLS),
        charted=MOST_CHARTED_SKILLS,
        result=result,
        findings=result.findings[:MOST_FINDINGS],
        figures=figures,
        figure_data=_script_data({key: each | {"config": CONFIG} for key, each in figures.items()}),
        styles=_styles(),
        plotly=Markup((files("plotly") / "package_data/plotly.min.js").read_text("utf-8")),
    )


def _script_data(value: object) -> Markup:
    """JSON without a `<`, so that no text in it can close its script element."""
    data = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return Markup(data.replace("<", "\\u003c"))


def _styles() -> Markup:
    assets = files("mathgraph") / "assets"
    css = "".join((assets / each).read_text("utf-8") for each in ("style.css", "audit.css"))
    font = base64.b64encode((assets / FONT).read_bytes()).decode()
    return Markup(css.replace(FONT, f"data:font/woff2;base64,{font}"))
