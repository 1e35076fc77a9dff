"""Students: do the measures and the skills hold up against real answers?"""

import io
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, request, send_file

from mathgraph.core import limits
from mathgraph.core.errors import InputError
from mathgraph.core.messages import counted
from mathgraph.core.progress import report
from mathgraph.core.tables import Table
from mathgraph.dashboard import errands
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.page import Download, Form, Outcome, Page, Panel
from mathgraph.dashboard.pages import students_answers as saved
from mathgraph.dashboard.view import View, change

TABLES = ("agreement", "unlinked", "uneven", "models", "curves", "unmatched", "success")
KC_MODEL_FILE, TAB_SEPARATED = "mathgraph-kc-model.txt", "text/tab-separated-values"
# The open curriculum and the study of the answers need the rest.
SHARE_OF_MEMORY = 0.4

blueprint = Blueprint("students", __name__, url_prefix="/students")


def source(view: View) -> Any:
    return fragment(
        "students/source.html",
        view=view,
        answers=saved.stored(view),
        is_sample=saved.is_sample(view),
        is_simulated=saved.is_simulated(view),
    )


def findings(view: View) -> Any:
    """One panel for all the results, so that there is one progress bar and one Cancel."""
    if view.get(errands.KEY) or (study := saved.study_of(view)) is None:
        return None
    from mathgraph.dashboard.pages.students_findings import findings_of

    return findings_of(view, study)


@blueprint.post("/answers")
def upload() -> dict[str, Any]:
    view = View.of_request()
    file = _uploaded(view)
    return asdict(errands.run(lambda: _take_in(view, *file)))


def _take_in(view: View, data: bytes, name: str) -> Outcome:
    from mathgraph.core.students.reading import read_answers

    curriculum = view.curriculum
    with view.workspace.drafts.reading(SHARE_OF_MEMORY):
        answers = read_answers(data, name, curriculum)
    report("Saving the answers")
    saved.store(view, answers)
    read = f"{counted(len(answers), 'answer')} from {counted(answers.student_count, 'student')}"
    return Outcome(f"Read {read}.", change(simulated="", page=""))


@blueprint.post("/kc-model")
def fill_kc_model() -> Response | tuple[str, int, dict[str, str]]:
    """A plain form posts here, since the answer is a file; so an error is plain text."""
    from mathgraph.core.skills import discover
    from mathgraph.core.students.kc_model import filled_kc_model

    view = View.of_request()
    skills = discover(view.analysis, view.book.edits)
    try:
        with view.workspace.drafts.reading(SHARE_OF_MEMORY):
            content = filled_kc_model(*_uploaded(view), view.curriculum, skills)
    except InputError as error:
        return (
            f"{error}\n\nGo back to try again.",
            400,
            {"Content-Type": "text/plain; charset=utf-8"},
        )
    return send_file(io.BytesIO(content), TAB_SEPARATED, True, KC_MODEL_FILE)


def _uploaded(view: View) -> tuple[bytes, str]:
    file = request.files.get("file")
    if file is None or not file.filename:
        raise InputError("Choose a file first.")
    with limits.room_for(view.workspace.drafts.most_exercises, SHARE_OF_MEMORY):
        limits.check_file(request.content_length or 0, file.filename)
    return file.read(), file.filename


def delete(view: View, _: Form) -> Outcome:
    saved.delete(view)
    return Outcome("The answers are deleted.")


def kc_model_download(view: View) -> Download:
    from mathgraph.core.skills import discover
    from mathgraph.core.students.kc_model import kc_model

    content = kc_model(view.curriculum, discover(view.analysis, view.book.edits))
    return Download(KC_MODEL_FILE, content, TAB_SEPARATED)


def _table_download(name: str) -> Callable[[View], Table]:
    def download(view: View) -> Table:
        if (study := saved.study_of(view)) is None:
            raise InputError("This curriculum has no students’ answers.")
        from mathgraph.dashboard.pages.students_findings import table_of

        return table_of(view, study, name)

    return download


PAGE = Page(
    panels=(
        Panel("source", source, keys=("simulated", errands.KEY)),
        errands.PANEL,
        Panel("findings", findings),
    ),
    actions={"delete": delete},
    downloads={"kc-model": kc_model_download} | {name: _table_download(name) for name in TABLES},
    blueprint=blueprint,
)
