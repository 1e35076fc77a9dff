"""The selected exercise, pair or typed problem, beside its neighbors."""

from typing import Any

from mathgraph.core.centrality import AXES, column_sums, degree
from mathgraph.core.curriculum import Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.measures import DEFAULT_MEASURE, MEASURES
from mathgraph.core.neighbors import REPEATS, Neighbor, best_section, scopes_of, typed_problem
from mathgraph.core.pairs import bridges, cells
from mathgraph.core.tables import Table
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.pages.explore.lists import FIRST_ROWS, MOST_ROWS, Subject
from mathgraph.dashboard.pages.explore.place import (
    OUTLINE_PAGE,
    Place,
    open_exercise,
    open_part,
    part_keys,
)
from mathgraph.dashboard.pages.students_answers import success_rates
from mathgraph.dashboard.view import View, change

SIDE_BY_SIDE = "all"
BRIDGES = 3


def _subject(view: View) -> Subject:
    """With nothing chosen, the first exercise of the open part shows what the page is for."""
    if view.get("text").strip():
        return Subject(view, Exercise(typed_problem(view.get("text"))), None)
    if view.get("exercise"):
        position = view.curriculum.position(view.get("exercise"))
    else:
        candidates = Place.of(view).positions()[:50].tolist()
        if not candidates:
            raise InputError("No exercise here passes the filters.")
        exercises = view.curriculum.exercises
        position = next(
            (at for at in candidates if exercises[at].kind != "readiness"), candidates[0]
        )
    return Subject(view, view.curriculum.exercises[position], position)


def _measures(view: View) -> list[str]:
    if view.get("measure") == SIDE_BY_SIDE:
        return list(MEASURES)
    return [view.choice("measure", MEASURES, DEFAULT_MEASURE)]


def render(view: View) -> Any:
    try:
        subject = _subject(view)
        other = view.curriculum.position(view.get("pair")) if view.get("pair") else None
    except InputError as error:
        return fragment("explore/nothing.html", message=error, way_out=view.link("/"))
    scores = {measure: subject.scores(measure) for measure in _measures(view)}
    lists = [subject.neighbors(measure, row) for measure, row in scores.items()]
    marks = [(hit.start, hit.end, "term") for hit in subject.hits]
    if len(lists) == 1:
        marks += [
            (start, end, f"for-{index}")
            for index, row in enumerate(lists[0].rows)
            for start, end in row.source_marks
        ]
    is_typed = subject.position is None
    section = best_section(view.analysis, scores[lists[0].measure]) if is_typed else None
    return fragment(
        "explore/detail.html",
        view=view,
        subject=subject,
        marks=marks,
        lists=lists,
        pair=None if other is None or is_typed else _pair(subject, other),
        fits=section if lists[0].rows else None,
        success=success_rates(view).get(subject.exercise.id),
        is_filtered=not Place.of(view).kept.all(),
        more=min(view.number("count", FIRST_ROWS, 1, MOST_ROWS) + 20, MOST_ROWS),
        scopes=scopes_of(view.analysis.outline),
        repeats=REPEATS,
        open_exercise=open_exercise,
        open_part=open_part,
        **_for_the_browser(subject, other),
    )


def _pair(subject: Subject, other: int) -> dict[str, Any]:
    analysis, source = subject.view.analysis, subject.position
    assert source is not None
    forward, backward = cells(analysis, source, other), cells(analysis, other, source)
    row = subject.row("match", Neighbor(other, 0, forward["match"].score))
    by_terms = subject.row("cosine", Neighbor(other, 0, forward["cosine"].score))
    is_indirect = not row.shared_terms and source != other
    through, links = bridges(analysis, subject.terms, other, BRIDGES) if is_indirect else ([], 0)
    return {
        "row": row,
        "marks": [*row.marks, *((*mark, "term") for mark in by_terms.marks)],
        "source_marks": [*row.source_marks, *((*mark, "term") for mark in by_terms.source_marks)],
        "forward": forward,
        "backward": backward,
        "bridges": through,
        "links": links,
    }


def _for_the_browser(subject: Subject, other: int | None) -> dict[str, Any]:
    """Where to mark the selection in the figures, and the address of the section it is in."""
    view, position = subject.view, subject.position
    if position is None:
        return {"selection": {}, "completion": ""}
    place, completion = Place.of(view), ""
    if view.get("exercise") and other is None:
        home = place.around(position)
        page = (home.index_of(position) or 0) // OUTLINE_PAGE + 1
        keys = part_keys(home.chapter, home.section) | {"page": str(page) if page > 1 else ""}
        if (home.chapter, home.section) != (place.chapter, place.section):
            keys["zoom"] = ""
        place, completion = home, change(**keys)
    level = view.get("level")
    selection = {
        "id": subject.exercise.id,
        "row": place.index_of(position, level),
        "column": None if other is None else place.index_of(other, level),
        "degree": int(degree(view.analysis, view.choice("axis", AXES))[position]),
        "sums": [float(sums[position]) for sums in column_sums(view.analysis).values()],
    }
    return {"selection": selection, "completion": completion}


def neighbors_download(view: View) -> Table:
    subject, exercises = _subject(view), view.curriculum.exercises
    rows = []
    for measure in _measures(view):
        for shown in subject.neighbors(measure, subject.scores(measure)).rows:
            for neighbor in (shown.neighbor, *shown.neighbor.folded):
                other = exercises[neighbor.position]
                reasons = "; ".join(shown.reasons) if neighbor is shown.neighbor else ""
                rows.append(
                    (
                        *(subject.exercise.id or "text", neighbor.rank, other.id, neighbor.score),
                        *(measure, other.section, other.instruction, other.text, reasons),
                    )
                )
    columns = (
        "id",
        "rank",
        "neighbor",
        "score",
        "measure",
        "section",
        "instruction",
        "text",
        "why",
    )
    return Table(columns, rows)


def pair_download(view: View) -> Table:
    ids = view.get("exercise"), view.get("pair")
    rows = [
        (source, target, measure, cell.score, cell.rank)
        for source, target in (ids, ids[::-1])
        for measure, cell in cells(
            view.analysis, *map(view.curriculum.position, (source, target))
        ).items()
    ]
    return Table(("from", "to", "measure", "score", "rank"), rows)
