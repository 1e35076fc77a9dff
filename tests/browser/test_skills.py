import csv
import io
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.course import EACH, exercises, write_course
from tests.live import TABLET, settle

NAME = '<img src=x> %{y} $5 "sums"'


@pytest.fixture
def url(serve, tmp_path):
    wrong = {"unlike4": ("Decimals",), "solve7": ()}
    listed = [replace(each, skills=wrong.get(each.id, (each.section,))) for each in exercises()]
    return serve(write_course(tmp_path / "course.csv", listed))


def visit(page, address):
    page.goto(address)
    settle(page)


def press(page, button, says):
    page.get_by_role("button", name=button).first.click()
    expect(page.locator("#toast")).to_contain_text(says)
    settle(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().read_bytes()


def test_open_from_the_map_then_rename_merge_split_move_and_undo(page, url):
    visit(page, f"{url}/skills")
    page.locator(".skill-map .trace").last.locator(".point").nth(1).click(force=True)
    editor, lead = page.locator(".skill-editor"), page.locator(".lead")
    expect(editor.locator("h2")).to_have_text("add fractions, unlike denominators")

    editor.get_by_label("Name").fill(NAME)
    press(page, "Rename", "Renamed")
    expect(page.locator(".skill-map")).to_contain_text("<img src=x> %{y} $5")
    editor.get_by_label("Merge with").select_option(label="divide decimals")
    press(page, "Merge", "Merged")
    expect(lead).to_contain_text("4 skills")
    press(page, "Split in two", f"Split {EACH} off")
    expect(lead).to_contain_text("5 skills")

    press(page, "Move", "Tick one or more")
    editor.get_by_role("checkbox").nth(1).check()
    editor.get_by_label("Move ticked to").select_option(index=1)
    press(page, "Move", "Moved 1")
    expect(editor).to_contain_text(f"{EACH - 1} exercises")

    visit(page, f"{url}/skills?tab=changes")
    expect(page.get_by_role("row")).to_have_count(4)
    page.get_by_role("row").last.get_by_role("button", name="with 3 later changes").click()
    expect(page.locator(".empty")).to_contain_text("No changes")


def test_the_level_control_the_chart_the_list_and_the_downloads(page, url):
    visit(page, f"{url}/skills?tab=chart")
    expect(page.locator(".figure")).to_contain_text("divide decimals")
    header, *rows = csv.reader(io.StringIO(download(page, "Q-matrix").decode("utf-8-sig")))
    assert sum(int(row[header.index("divide decimals")]) for row in rows) == EACH
    assert load_workbook(io.BytesIO(download(page, "Each exercise"))).active.max_row == 5 * EACH + 1

    page.get_by_role("link", name="List", exact=True).click()
    expect(page.locator(".skill-list")).to_be_visible()
    page.get_by_label("Find").fill("unlike")
    expect(page.locator(".skill-list tbody tr")).to_have_count(1)
    page.get_by_role("slider").press("Home")
    press(page, "Use this level instead", "now use “Topics”")
    visit(page, f"{url}/skills")
    expect(page.get_by_role("slider")).to_have_value("1")


def test_labels_that_disagree_and_labels_that_are_missing(page, url):
    visit(page, f"{url}/skills?tab=labels")
    expect(page.locator(".advice")).to_contain_text("Labelled Decimals but looks like Fractions")
    page.get_by_role("link", name="Labels for those with none (1)").click()
    expect(page.locator(".advice")).to_contain_text("Suggested: Equations")


def test_every_tab_is_accessible_with_the_editor_open(page, url):
    for tab in ("map", "chart", "list", "labels", "changes"):
        visit(page, f"{url}/skills?tab={tab}&exercise=solve3")
        violations = Axe().run(page, options={"preload": False}).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], tab


def test_a_read_only_deployment_shows_a_skill_without_its_editor(page, serve, tmp_path):
    url = serve(
        write_course(tmp_path / "course.csv", exercises()),
        MATHGRAPH_PUBLIC="1",
    )
    visit(page, f"{url}/skills?exercise=solve3")
    expect(page.locator(".skill-editor .needs")).to_contain_text("dividing decimals")
    expect(page.locator(".skill-editor form")).to_have_count(0)


def test_on_a_tablet_the_editor_opens_in_view(page, sample_url):
    page.set_viewport_size(TABLET)
    page.goto(sample_url + "/skills?tab=list")
    page.locator(".skill-list tbody th a").last.click()
    expect(page.locator(".skill-editor h2")).to_be_in_viewport()
