"""The results on the Students page: the verdict, then one part of the evidence at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from dash import html

from mathgraph.core.measures import DEFAULT_MEASURE, MEASURES
from mathgraph.core.students import results, verdict
from mathgraph.core.students.curves import CATEGORIES, POOR, Curve
from mathgraph.core.students.simulation import SIMULATED
from mathgraph.core.students.skill_models import title_of
from mathgraph.core.students.study import Study
from mathgraph.core.tables import Table
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures import students as figures
from mathgraph.dashboard.view import View

PARTS = {
    "outcomes": "Similar outcomes",
    "surprises": "Surprises",
    "models": "Skill models",
    "curves": "Learning curves",
    "export": "Export",
}
CURVES_A_PAGE, SURPRISES_A_PAGE = 9, 6


def findings_of(view: View, study: Study) -> list[Any]:
    part = view.choice("part", PARTS, "outcomes")
    head = fragment(
        "students/verdict.html",
        verdicts=list(filter(None, (*verdict.verdicts(study), verdict.edit_verdict(study)))),
        warnings=verdict.warnings(study),
        is_simulated=study.answers.intake.layout == SIMULATED,
        parts=PARTS,
        part=part,
    )
    draw = {"outcomes": _outcomes, "surprises": _surprises, "models": _models, "curves": _curves}
    body = draw[part](view, study) if part in draw else fragment("students/export.html", view=view)
    return [head, html.Section(body, className="card stack", key=part)]


def table_of(view: View, study: Study, name: str) -> Table:
    table = (
        results.curves_table(study, _chosen_model(view, study))
        if name == "curves"
        else results.TABLES[name](study)
    )
    if study.answers.intake.layout != SIMULATED:
        return table
    # The label must travel with the file.
    return Table(("source", *table.columns), (("simulated students", *row) for row in table.rows))


def _outcomes(view: View, study: Study) -> list[Any]:
    measure = view.choice("measure", MEASURES, DEFAULT_MEASURE)
    pairs, similarity = study.pairs, study.agreements[measure].similarity
    text = fragment("students/outcomes.html", view=view, study=study, measure=measure)
    if not len(pairs):
        return [text]
    ids = [view.curriculum.exercises[position].id for position in pairs.exercises]
    links = [view.link("/", exercise=each) for each in ids]
    plots = [
        graph(figures.outcomes(pairs, similarity, values, title, measure, ids, links), title)
        for title, values in (
            ("Correlation of first attempts", pairs.correlation),
            ("Without ability and difficulty", pairs.residual),
        )
    ]
    return [text, html.Div(plots, className="grid")]


def _surprises(view: View, study: Study) -> Any:
    unlinked, uneven = study.unlinked, study.uneven
    total = max(len(unlinked), len(uneven))
    page, shown = view.paged(range(total), SURPRISES_A_PAGE)
    return fragment(
        "students/surprises.html",
        view=view,
        exercises=view.curriculum.exercises,
        unlinked=unlinked,
        uneven=uneven,
        shown=slice(shown.start, shown.stop),
        paging=(page, total, SURPRISES_A_PAGE),
    )


def _models(view: View, study: Study) -> list[Any]:
    models = {title_of(name): each for name, each in study.assessments.items()}
    return [
        fragment("students/models.html", view=view, models=models, ordered=study.answers.ordered),
        graph(figures.held_out_errors(models), "Held-out error of each skill model"),
    ]


def _curves(view: View, study: Study) -> list[Any]:
    model, category = _chosen_model(view, study), view.choice("category", CATEGORIES)
    curves = study.curves(model)
    chosen = sorted(
        (curve for curve in curves if category in ("", curve.category)),
        key=lambda curve: (list(CATEGORIES).index(curve.category), -curve.answers),
    )
    page, shown = view.paged(chosen, CURVES_A_PAGE)
    head = fragment(
        "students/curves.html",
        view=view,
        models=[(name, title_of(name)) for name in study.models],
        model=model,
        categories={"": "All"} | {name: name.capitalize() for name in CATEGORIES},
        category=category,
        counts={"": len(curves), **Counter(curve.category for curve in curves)},
        paging=(page, len(chosen), CURVES_A_PAGE),
    )
    return [
        head,
        html.Div(_curve_cards(view, shown, model == study.own_model), className="curves"),
    ]


def _curve_cards(view: View, curves: Sequence[Curve], is_editable: bool) -> list[Any]:
    cards = []
    for curve in curves:
        text = fragment(
            "students/curve.html",
            view=view,
            curve=curve,
            advice=CATEGORIES[curve.category],
            is_poor=curve.category in POOR,
            is_editable=is_editable,
            example=view.curriculum.exercises[curve.exercises[0]].id,
        )
        name = f"Learning curve of {curve.name}"
        plot = graph(figures.learning_curve(curve), name, displayModeBar=False)
        cards.append(html.Article([text, plot if len(curve.students) else None]))
    return cards


def _chosen_model(view: View, study: Study) -> str:
    return view.choice("model", study.models, study.own_model)
