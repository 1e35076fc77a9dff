import gc
import io
import subprocess
import sys
import weakref
from dataclasses import replace

import numpy as np
import pytest
from openpyxl import load_workbook

from mathgraph.core.skills import discover
from mathgraph.core.skills.editing import merge, rename
from mathgraph.core.students.simulation import simulate
from mathgraph.core.students.verdict import edit_verdict
from mathgraph.dashboard import errands
from mathgraph.dashboard.app import create_app
from mathgraph.dashboard.pages import students
from mathgraph.dashboard.pages.students_answers import ATTACHMENT, study_of, success_rates
from mathgraph.dashboard.pages.students_findings import PARTS
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.view import View

TEXTS = [
    f"{opening} {number + 2} and {3 * number + 7}."
    for opening in ("Find the perimeter of a rectangle with sides", "Give the mean score of")
    for number in range(10)
]


def write_book(path, prefix):
    path.write_text("id,text\n" + "".join(f"{prefix}{n},{text}\n" for n, text in enumerate(TEXTS)))


def log():
    answers = simulate(np.arange(20) // 10, np.array([-2, 1]), np.array([0.3, 0]), 60, 20, 1)
    rows = zip(answers.student, answers.exercise, answers.correct, strict=True)
    lines = "".join(f"Zedekiah{student},e{at},{right}\n" for student, at, right in rows)
    return f"student,exercise,correct\n{lines}Zedekiah0,<b>gone</b>,1\n"


class Site:
    def __init__(self, settings):
        server = create_app(settings).server
        self.client, self.workspace = server.test_client(), server.extensions["workspace"]

    def view(self, **query):
        return View(self.workspace, query)

    def upload(self, text, route="/students/answers"):
        return self.client.post(route, data={"file": (io.BytesIO(text.encode()), "class.csv")})

    def table(self, name, **query):
        response = self.client.get(f"/download/students/{name}", query_string=query)
        return list(load_workbook(io.BytesIO(response.data)).active.values)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(errands, "PATIENCE_SECONDS", None)


@pytest.fixture
def settings(tmp_path):
    write_book(tmp_path / "book.csv", "e")
    home = tmp_path / "home"
    return Settings(tmp_path / "book.csv", cache_folder=home / "cache", data_folder=home / "data")


@pytest.fixture
def site(settings):
    opened = Site(settings)
    assert opened.upload(log()).json["message"] == "Read 1,200 answers from 60 students."
    return opened


def test_no_student_is_shown_exported_or_stored(site, tmp_path):
    shown = [students.source(site.view()).markup]
    shown += [repr(students.findings(site.view(part=part))) for part in PARTS]
    shown += [repr(site.table(name)) for name in students.TABLES]
    assert "&lt;b&gt;gone" in shown[0] and "Learning curve of" in "".join(shown)
    assert "zedekiah" not in "".join(shown).lower()
    with np.load(io.BytesIO(site.workspace.attachment("", ATTACHMENT))) as arrays:
        stored = [arrays[name].tobytes() for name in arrays]
    stored += [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(b"zedekiah" in each.lower() for each in stored)


def test_deleting_leaves_nothing_on_disk(site, settings):
    students.findings(site.view())
    data = site.workspace.attachment("", ATTACHMENT)
    students.delete(site.view(), {})
    assert success_rates(site.view()) == {}
    assert site.client.get("/download/students/models").status_code == 400
    files = [path for path in settings.data_folder.parent.rglob("*") if path.is_file()]
    assert files and not any(
        data[200:260] in path.read_bytes() or b"students:" in path.read_bytes() for path in files
    )


def test_deleting_drops_the_answers_from_memory(site):
    students.findings(site.view())
    answers = weakref.ref(study_of(site.view()).answers)
    students.delete(site.view(), {})
    gc.collect()
    assert answers() is None


def test_a_bad_file_keeps_the_earlier_answers(site):
    assert "no exercise in it matches" in site.upload("student,q1\na,1").json["error"]
    assert success_rates(site.view())["e0"][1] == 60


def test_slow_work_that_another_instance_has_is_said_to_be_there(site):
    assert "Another server" in errands.PANEL.render(site.view(errand="unknown")).markup


def test_answers_follow_a_new_draft(site, settings):
    before = success_rates(site.view())
    write_book(settings.source, "new")
    after = success_rates(Site(settings).view())
    assert after == {name.replace("e", "new"): rate for name, rate in before.items()}


def test_a_public_site_neither_serves_nor_takes_answers(site, settings):
    public = Site(replace(settings, public=True))
    assert success_rates(public.view()) == {}
    assert study_of(public.view()) is None
    assert "data-upload" not in students.source(public.view()).markup
    assert public.client.get("/download/students/success").status_code == 400
    assert public.upload(log()).status_code == 403


def test_a_hosted_site_needs_its_password_and_limits_the_file(settings, tmp_path, monkeypatch):
    database = f"sqlite:///{tmp_path / 'hosted.sqlite3'}"
    hosted = Site(
        replace(settings, host="0.0.0.0", password="a long test password", database_url=database)
    )
    assert hosted.upload(log()).status_code == 401
    hosted.client.post("/sign-in", data={"password": "a long test password"})
    assert hosted.upload(log()).status_code == 200
    monkeypatch.setattr(students, "SHARE_OF_MEMORY", 0.001)
    assert "more than 3,000 cells" in hosted.upload(log()).json["error"]
    assert "more than 50,000 bytes" in hosted.upload(log() * 3).json["error"]


def test_simulated_students_are_labelled_and_only_on_the_sample(settings):
    sample = Site(replace(settings, source=None, public=True))
    assert "Simulated students" in students.source(sample.view(simulated="1")).markup
    assert {row[0] for row in sample.table("models", simulated="1")[1:]} == {"simulated students"}
    assert not settings.data_folder.exists()
    assert study_of(Site(settings).view(simulated="1")) is None


def test_an_edit_is_judged_by_held_out_error(site):
    view = site.view()
    skills = discover(view.analysis)
    assert edit_verdict(study_of(view)) is None
    site.workspace.edit("", put=[rename(view.curriculum, skills, 0, "Fences")])
    assert edit_verdict(study_of(site.view())).answer == "No change"
    site.workspace.edit("", put=[merge(view.curriculum, skills, 0, skills.skill_of[-1])])
    verdict = edit_verdict(study_of(site.view()))
    assert verdict.answer == "No, they did harm" and "did not improve" in verdict.reason
    assert "edited" in [row[0] for row in site.table("models")]


def test_a_gradebook_has_no_curves_and_says_so(site):
    site.upload("student,e0,e1\na,1,0\nb,1,1")
    assert success_rates(site.view()) == {"e0": (1, 2), "e1": (0.5, 2)}
    assert "no learning curves" in repr(students.findings(site.view(part="curves")))


def test_the_kc_model_is_filled_in_or_refused(site):
    template = "Step ID\tProblem Hierarchy\tProblem Name\tStep Name\nab12\tUnit\te3\tx\n"
    assert "ab12\tUnit\te3\tx\t1 " in site.upload(template, "/students/kc-model").text
    assert site.upload(log(), "/students/kc-model").status_code == 400
    assert len(site.client.get("/download/students/kc-model").text.splitlines()) == 21


def test_importing_the_page_is_light():
    heavy = {"pandas", "scipy.optimize", "scipy.stats", "scipy.sparse.csgraph"}
    check = f"import sys, {students.__name__}; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
