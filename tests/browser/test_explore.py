import csv
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect

from mathgraph.core.readers import SAMPLE, read
from mathgraph.dashboard.cli import main
from tests.live import TABLET, settle

TRICKY = '<script>alert(1)</script> *stars* cost $5 and $7 <img src="http://127.0.0.2/x">'
SMALL_BOOK = [
    ("a", "<b>One</b>", "1.1 Circles", "Find the radius."),
    ("b", "<b>One</b>", "1.1 Circles", "Compare the radius with the median."),
    ("c", "<b>One</b>", "1.2 Data", "What is the median?"),
    ("d", "<b>One</b>", "1.2 Data", TRICKY),
    ("e", "Two", "2.1 Adding", r"Add: \(\frac{1}{2}+\frac{1}{3}\)"),
    ("f", "Two", "2.1 Adding", r"Add: \(\frac{1}{4}+\frac{2}{5}\)"),
    ("g", "Two", "2.1 Adding", r"Add: \(\frac{2}{7}+\frac{1}{3}\)"),
    ("h", "Two", "2.1 Adding", "Hello there."),
]


@pytest.fixture
def small_url(serve, tmp_path):
    path = tmp_path / "small.csv"
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([("id", "chapter", "section", "text"), *SMALL_BOOK])
    return serve(path)


def visit(page, url):
    page.goto(url)
    settle(page)


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


def keys(page):
    return {key: values[0] for key, values in parse_qs(urlsplit(page.url).query).items()}


def neighbors(page):
    rows = page.locator("[data-neighbor]")
    return rows.evaluate_all("rows => rows.map(row => row.dataset.neighbor)")


def spot(page, across, down, heatmap=0):
    frame = page.locator(".heatmap > image").nth(heatmap).bounding_box()
    return frame["x"] + across * frame["width"], frame["y"] + down * frame["height"]


def click_cell(page, *where):
    page.mouse.click(*spot(page, *where))
    settle(page)


def test_from_the_book_to_an_exercise_and_back(page, sample_url):
    visit(page, sample_url)
    expect(page.locator(".heatmap > image")).to_have_count(4)
    expect(page.locator("[data-cells]")).to_contain_text("mean of two sections")
    click(page, ".outline .chapter >> nth=6")
    expect(page.locator("[data-cells]")).to_contain_text("One cell a pair")
    click(page, ".outline ol ol .part >> nth=1")
    click(page, "[data-exercise='7.2-03']")
    expect(page.locator(".subject")).to_contain_text("7.2-03")
    expect(page.locator(".heatmap .selected")).to_have_count(4)
    expect(page.locator(".explore-degrees .ring")).to_have_count(4)
    expect(page.locator(".subject mark.term").first).to_be_visible()

    first = neighbors(page)
    click(page, "[data-neighbor] .exercise-text")
    assert keys(page)["exercise"] == first[0]
    expect(page.locator(".outline [aria-current]")).to_have_attribute("data-exercise", first[0])
    page.go_back()
    settle(page)
    assert neighbors(page) == first
    page.reload()
    settle(page)
    assert neighbors(page) == first


@pytest.mark.parametrize("measure", ["match", "cosine", "cosine-walk", "bipartite-walk"])
def test_the_page_lists_what_the_command_lists(page, sample_url, measure, capsys):
    visit(page, f"{sample_url}/?exercise=7.2-03&repeats=all&weak=7.2-03&measure={measure}")
    main(["neighbors", "--id", "7.2-03", "--measure", measure])
    listed = [row["neighbor"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))]
    assert neighbors(page) == listed
    with page.expect_download() as download:
        page.locator(".neighbors a[download]").click()
    sheet = load_workbook(io.BytesIO(download.value.path().read_bytes())).active
    assert [row[2] for row in sheet.iter_rows(min_row=2, values_only=True)] == listed


def test_lists_can_be_limited_and_seen_side_by_side(page, sample_url):
    visit(page, f"{sample_url}/?exercise=7.2-03&measure=cosine")
    for scope, is_allowed in {
        "other-chapters": lambda chapter: chapter != 7,
        "earlier": lambda chapter: chapter <= 7,
        "later": lambda chapter: chapter >= 7,
    }.items():
        page.select_option("[name=scope]", scope)
        settle(page)
        assert [is_allowed(int(each.split(".")[0])) for each in neighbors(page)] == [True] * 10
    click(page, "text=Side by side")
    expect(page.locator("[data-measure]")).to_have_count(4)


def test_search_and_filters_narrow_the_outline(page, sample_url):
    visit(page, sample_url)
    page.select_option("[name='where.kind']", "test")
    expect(page.locator(".outline .book .count")).to_have_text("85")
    page.select_option("[name='where.difficulty']", "easy")
    expect(page.locator(".outline .book .count")).not_to_have_text("85")
    page.go_back()
    expect(page.locator("[name='where.difficulty']")).to_have_value("")
    page.fill("[name=search]", "CIRCLE")
    expect(page.locator(".outline")).to_contain_text("found")
    assert all(
        ".T-" in each.get_attribute("data-exercise")
        for each in page.locator("[data-exercise]").all()
    )
    page.fill("[name=search]", "zzzz")
    expect(page.locator(".outline")).to_contain_text("0 exercises found")


def test_the_heatmaps_share_hover_and_drill_down_to_a_pair(page, sample_url):
    visit(page, sample_url)
    page.mouse.move(*spot(page, 0.5, 0.5, 2))
    expect(page.locator(".heatmap .value")).to_have_text([re.compile(r"[≈≥] 0\.\d")] * 4)
    expect(page.locator(".readout")).to_contain_text("From 9.")
    click_cell(page, 0.5, 0.5, 2)
    assert keys(page)["chapter"] == "9"
    page.mouse.move(*spot(page, 10.5 / 44, 2.5 / 44))
    third = [each for each in read(SAMPLE).exercises if each.id.startswith("9.")][2]
    expect(page.locator(".readout")).to_contain_text(third.content[:15])
    click_cell(page, 10.5 / 44, 2.5 / 44)
    assert keys(page)["exercise"] != keys(page)["pair"]
    expect(page.locator("[data-pair] tbody tr")).to_have_count(4)
    expect(page.locator(".heatmap .selected")).to_have_count(8)


def test_dragging_zooms_every_heatmap_down_to_true_cells(page, sample_url):
    visit(page, sample_url)
    page.mouse.move(*spot(page, 0.2, 0.6, 1))
    page.mouse.down()
    page.mouse.move(*spot(page, 0.4, 0.8, 1), steps=5)
    page.mouse.up()
    expect(page.locator("[data-cells]")).to_contain_text("One cell a pair")
    settle(page)
    top, bottom, left, right = map(int, keys(page)["zoom"].split("-"))
    assert (top, bottom, left, right) == pytest.approx((449, 598, 150, 299), abs=8)
    click_cell(page, 0.002, 0.002, 3)
    in_order = [each.id for each in read(SAMPLE).exercises]
    assert (keys(page)["exercise"], keys(page)["pair"]) == (in_order[top], in_order[left])


def test_a_point_of_the_degree_plot_selects_its_exercise(page, sample_url):
    visit(page, f"{sample_url}/?section=7")
    page.select_option("[name=axis]", "degree")
    settle(page)
    point = page.locator(".explore-degrees .subplot.xy .trace").last.locator(".point").first
    point.hover(force=True)
    expect(page.locator(".explore-degrees .hovertext")).to_be_visible()
    named = page.locator(".explore-degrees .hovertext tspan").first.text_content()
    page.mouse.down()
    page.mouse.up()
    expect(page).to_have_url(re.compile("exercise="))
    expect(page.locator(".subject h2")).to_contain_text(named)


def test_the_keyboard_reaches_neighbors_and_cells(page, sample_url):
    visit(page, f"{sample_url}/?exercise=7.2-03")
    target = neighbors(page)[0]
    page.locator("[data-neighbor] a").first.press("Enter")
    settle(page)
    assert keys(page)["exercise"] == target
    assert page.evaluate("!!document.activeElement.closest('.explore-detail')")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.locator("#heatmaps").press(key)
    expect(page.locator("[data-pair]")).to_be_visible()


def test_a_typed_problem_gets_neighbors_and_a_section(page, sample_url):
    visit(page, sample_url)
    page.click("text=Try a problem of your own")
    page.fill("[name=text]", "Find the circumference of a circle with a diameter of 12 cm.")
    click(page, "text=Find similar")
    expect(page.locator(".subject .notice")).to_contain_text("Circumference")
    assert len(neighbors(page)) >= 5


def test_small_book(page, small_url):
    visit(page, f"{small_url}/?exercise=a&pair=c")
    expect(page.locator(".subject")).to_contain_text("They share no term")
    expect(page.locator("[data-bridge]")).to_contain_text(re.compile("radius → .* → median"))

    visit(page, f"{small_url}/?exercise=d")
    expect(page.locator(".subject .exercise-text")).to_have_text(TRICKY)
    expect(page.locator(".outline .chapter").first).to_contain_text("<b>One</b>")

    visit(page, f"{small_url}/?exercise=h&measure=cosine")
    expect(page.locator(".neighbors .empty")).to_contain_text("no mathematics term")
    visit(page, f"{small_url}/?exercise=nope")
    expect(page.locator(".subject")).to_contain_text("no exercise with the id “nope”")

    visit(page, f"{small_url}/?exercise=e&measure=cosine")
    expect(page.locator(".subject mfrac")).to_have_count(2)
    assert neighbors(page)[0] == "f" and "g" not in neighbors(page)
    expect(page.locator("[data-neighbor=f] summary")).to_have_text("1 more near-identical")


def test_a_pair_marked_not_similar_leaves_both_lists_until_undone(page, small_url):
    visit(page, f"{small_url}/?exercise=e&repeats=all")
    page.hover("[data-neighbor=f]")
    page.click("[data-neighbor=f] >> text=Not similar")
    expect(page.locator("[data-neighbor=f]")).to_have_count(0)
    visit(page, f"{small_url}/?exercise=f&repeats=all&measure=cosine")
    assert "e" not in neighbors(page)
    page.click("[data-parted] >> text=Undo")
    expect(page.locator("[data-neighbor=e]")).to_have_count(1)


def test_figures_download_as_images(page, sample_url):
    visit(page, sample_url)
    with page.expect_download() as download:
        page.click("[data-save-heatmaps]")
    saved = Image.open(download.value.path())
    assert saved.format == "PNG" and len(saved.getcolors(1 << 20)) > 200
    page.hover(".explore-degrees .plot")
    with page.expect_download() as download:
        page.click(".explore-degrees .modebar-btn")
    assert Image.open(download.value.path()).format == "PNG"


def test_a_tablet_needs_no_sideways_scrolling(page, sample_url):
    page.set_viewport_size(TABLET)
    visit(page, f"{sample_url}/?exercise=7.2-03")
    assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]


def test_measures_shows_each_exhibit_for_the_book_or_a_chapter(page, sample_url):
    visit(page, f"{sample_url}/measures")
    expect(page.locator("main .card")).to_have_count(6)
    expect(page.locator("main")).to_contain_text("748 exercises")
    page.select_option("[name=chapter]", "3")
    expect(page.locator("main")).to_contain_text("44 exercises")


def test_a_server_that_stops_answering_is_reported(page, sample_url):
    visit(page, sample_url)
    page.route(re.compile("_dash-update-component"), lambda route: route.fulfill(status=503))
    page.click("[data-neighbor] .exercise-text")
    expect(page.locator("#toast")).to_contain_text("did not answer")
    page.goto("about:blank")
    page.problems.clear()


def test_choosing_a_search_result_keeps_the_page_of_results(page, sample_url):
    visit(page, f"{sample_url}/?search=the")
    click(page, ".outline >> text=Next")
    listed = page.locator("[data-exercise]").all_text_contents()
    click(page, "[data-exercise]")
    assert page.locator("[data-exercise]").all_text_contents() == listed


def test_weaker_matches_are_shown_for_one_exercise_only(page, sample_url):
    visit(page, f"{sample_url}/?exercise=7.2-03&count=100")
    graded = len(neighbors(page))
    click(page, "text=Show weaker matches")
    assert len(neighbors(page)) > graded
    visit(page, page.url.replace("exercise=7.2-03", "exercise=7.2-04"))
    expect(page.get_by_text("Show weaker matches")).to_be_visible()
