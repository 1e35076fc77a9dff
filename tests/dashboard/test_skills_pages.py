"""Every view of the two pages, on books at the edges of what they are made for."""

from dataclasses import replace

import pytest
from plotly.io.json import to_json_plotly

from mathgraph.core.curriculum import Exercise
from mathgraph.core.skills import discover
from mathgraph.core.tables import Table
from mathgraph.dashboard.figures import skills_map
from mathgraph.dashboard.pages import prerequisites, skills
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.view import View
from mathgraph.dashboard.workspace import Workspace
from tests.course import analysis_of, exercises, write_course

BOOKS = {
    "one exercise": [Exercise("Add 2 and 3.", "round0")],
    "no sections": [replace(each, chapter="", section="", kind="") for each in exercises(4)],
    "markup": [
        replace(e, chapter="<i>" + e.chapter, section="<i>" + e.section) for e in exercises(4)
    ],
}
QUERIES = [
    *({"tab": tab, "exercise": "round0", "page": "99"} for tab in skills.TABS),
    {"tab": "chart", "find": "zzz", "of": "skill"},
    {"exercise": "from an earlier draft"},
    {"level": "nine", "chapter": "2", "of": "section"},
]


@pytest.fixture(params=BOOKS)
def workspace(request, tmp_path):
    source = write_course(tmp_path / "book.csv", BOOKS[request.param])
    return Workspace(
        Settings(source=source, cache_folder=tmp_path / "c", data_folder=tmp_path / "d")
    )


@pytest.mark.parametrize("page", [skills.PAGE, prerequisites.PAGE], ids=["skills", "prerequisites"])
def test_every_view_draws_and_downloads(workspace, page):
    for query in QUERIES:
        view = View(workspace, query)
        drawn = to_json_plotly([panel.render(view) for panel in page.panels])
        assert "h1" in drawn
        assert "<i>" not in drawn.replace("\\u003c", "<").replace("\\u003e", ">")
    for download in page.downloads.values():
        if isinstance(table := download(view), Table):
            assert all(len(row) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("workspace", ["no sections"], indirect=True)
def test_a_book_with_no_sections_is_told_what_the_rest_needs(workspace):
    view = View(workspace, {"tab": "chart"})
    for drawn in skills.body(view), prerequisites.heading(view):
        assert "two or more sections" in to_json_plotly(drawn)


def test_a_crowded_map_keeps_the_open_skill_and_its_prerequisites(monkeypatch):
    monkeypatch.setattr(skills_map, "MOST_SKILLS", 4)
    analysis = analysis_of(exercises())
    needs, _, nodes = skills_map.skill_map(analysis, discover(analysis), selected=4)["data"]
    places = list(zip(nodes["x"], nodes["y"], strict=True))
    assert len(set(places)) == 4
    assert (needs["x"][0], needs["y"][0]) == places[nodes["text"].index("divide decimals")]
    assert (needs["x"][-2], needs["y"][-2]) == places[-1]


def test_prerequisites_open_on_a_lesson_rather_than_a_review(tmp_path):
    review = [replace(e, id=f"r{e.id}", section="Recap", kind="review") for e in exercises(3)]
    source = write_course(tmp_path / "book.csv", [*exercises(), *review])
    settings = Settings(source=source, cache_folder=tmp_path / "c", data_folder=tmp_path / "d")
    drawn = prerequisites.detail(View(Workspace(settings), {})).markup
    assert "may build on" in drawn and "Recap” may build on" not in drawn
