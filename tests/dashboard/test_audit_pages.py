"""The Audit, Practice sets and Compare pages, and the report, without a browser."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from plotly.io.json import to_json_plotly

from mathgraph.core.curriculum import Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.practice.sets import saved_sets
from mathgraph.core.tables import Table
from mathgraph.dashboard.pages import audit, compare, practice
from mathgraph.dashboard.report import build_report
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.view import View
from mathgraph.dashboard.workspace import Workspace
from tests.clean_book import clean_book, copy_of
from tests.course import analysis_of, write_course

MARKUP = "</script><i>"
BOOK = [*clean_book(), copy_of(clean_book()[0])]
BOOKS = {
    "one exercise": [Exercise("Add 2 and 3.", "a")],
    "only text": [Exercise(each.text, each.id) for each in BOOK],
    "only tests": [replace(each, kind="test") for each in BOOK],
    "markup": [
        replace(e, text=MARKUP + e.text, section=MARKUP + e.section, kind=MARKUP + " " + e.kind)
        for e in BOOK
    ],
}
QUERIES = [
    *({"tab": tab, "page": "99", "flip": "1"} for tab in (*audit.TABS, *compare.TABS)),
    {"review": "all", "count": "nine", "swap": "round15"},
    {"review": "999", "items": "4.4.x.0.99999999999999999999", "swap": "round15"},
    {"tab": "matches", "part": "3", "in": "999", "with": "book:gone", "set": "gone"},
]


def workspace_of(tmp_path, exercises):
    source = write_course(tmp_path / "book.csv", exercises)
    folders = {"cache_folder": tmp_path / "c", "data_folder": tmp_path / "d"}
    return Workspace(Settings(source=source, **folders))


@pytest.mark.parametrize("book", BOOKS)
def test_every_view_draws_and_users_text_stays_text(tmp_path, book):
    workspace = workspace_of(tmp_path, BOOKS[book])
    for page in (audit.PAGE, practice.PAGE, compare.PAGE):
        for query in QUERIES:
            drawn = to_json_plotly([panel.render(View(workspace, query)) for panel in page.panels])
            assert "h1" in drawn
            assert "<i>" not in drawn.replace("\\u003c", "<").replace("\\u003e", ">")


def test_every_table_is_rectangular(tmp_path):
    view = View(workspace_of(tmp_path, BOOK), {})
    files = [each(view) for page in (audit, compare) for each in page.PAGE.downloads.values()]
    tables = [each for each in files if isinstance(each, Table)]
    assert len(tables) == 7
    for table in tables:
        assert all(len(row) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("book", BOOKS)
def test_the_report_is_one_file_in_which_text_stays_text(book):
    report = build_report(analysis_of(BOOKS[book]), name=MARKUP)
    assert MARKUP not in report
    assert report.count("</script>") == 3
    markup = report[: report.index("<script")]
    assert all(
        each.startswith(("#", "data:"))
        for each in re.findall(r'(?:href=|src=|url\()"([^"]*)', markup)
    )
    figures = json.loads(re.search(r'id="figures">(.*?)</script>', report)[1])
    assert "map" in figures and markup.count('class="heatmap"') == 4


class TestSets:
    @pytest.fixture(autouse=True)
    def _workspace(self, tmp_path):
        self.workspace = workspace_of(tmp_path, BOOK)

    def act(self, name, /, **form):
        return practice.PAGE.actions[name](View(self.workspace, {}), form).message

    def saved(self):
        return saved_sets(self.workspace.open("").edits)

    def test_adding_goes_to_the_set_that_was_used_last(self):
        assert "“My practice set”, which now has 1 exercise" in self.act("add", exercise="add12")
        assert "already" in self.act("add", exercise="add12")
        self.act("create", name="Friday")
        assert "“Friday”" in self.act("add", exercise="round11")
        self.act("open", set=self.saved()[1].key)
        self.act("add", exercise="solve14")
        assert [each.ids for each in self.saved()] == [("add12", "solve14"), ("round11",)]

    def test_quick_clicks_lose_nothing(self):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda each: self.act("add", exercise=each.id), BOOK[:8]))
        (only,) = self.saved()
        assert set(only.ids) == {each.id for each in BOOK[:8]}

    def test_the_download_follows_the_order(self):
        self.act("add", exercise="round11\nadd12\nsolve14")
        key = self.saved()[0].key
        self.act("arrange", set=key, exercise="solve14", step="-1")
        self.act("arrange", set=key, exercise="round11", other="round15")
        file = practice.PAGE.downloads["set"](View(self.workspace, {}))
        rows = list(load_workbook(io.BytesIO(file.content)).active.values)
        assert [row[:2] for row in rows[1:]] == [(1, "round15"), (2, "solve14"), (3, "add12")]

    def test_what_is_gone_is_refused(self):
        with pytest.raises(InputError, match="no exercise"):
            self.act("add", exercise="nowhere")
        with pytest.raises(InputError, match="no longer"):
            self.act("rename", set="gone", name="Quiz")
        assert self.saved() == []
