import pytest
from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.clean_book import LESSONS, clean_book, copy_of, some, with_added
from tests.course import write_course
from tests.live import TABLET, settle


@pytest.fixture
def book(tmp_path):
    clean = clean_book()
    planted = with_added(clean, copy_of(clean[5]), *some("volume", LESSONS[8], times=5))
    return write_course(tmp_path / "book.csv", planted)


def download(page, name, path):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).first.click()
    started.value.save_as(path)
    return path


def problems(page):
    settle(page)
    return page.eval_on_selector_all("[data-problem]", "all => all.map(e => e.dataset.problem)")


def test_a_finding_is_dismissed_and_restored(page, serve, book):
    page.goto(serve(book) + "/audit")
    duplicate = page.locator("[data-finding=duplicate]")
    duplicate.get_by_role("button", name="Dismiss").click()
    expect(duplicate).to_have_count(0)
    page.reload()
    expect(page.locator("[data-finding]")).to_have_count(2)
    page.get_by_role("link", name="Dismissed").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("Nothing is dismissed")).to_be_visible()
    page.get_by_role("link", name="Findings").click()
    duplicate.get_by_role("link").first.click()
    page.wait_for_url("**/?exercise=add16*")
    settle(page)


def test_the_report_draws_from_a_file_without_any_request(page, sample_url, tmp_path):
    page.goto(sample_url + "/audit")
    settle(page)
    file = download(page, "Report for a colleague", tmp_path / "report.html")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    expect(page.locator(".heatmap")).to_have_count(4)
    expect(page.locator("[data-finding]").first).to_be_visible()
    assert [each for each in requested if not each.startswith("data:")] == [file.as_uri()]


def test_a_set_is_collected_arranged_and_deleted(page, serve, book):
    page.goto(serve(book) + "/audit")
    for number, kind in enumerate(("duplicate", "untested"), start=1):
        page.locator(f"[data-finding={kind}]").get_by_role(
            "button", name="Add to set"
        ).first.click()
        expect(page.locator("#toast")).to_contain_text(f"now has {number}")
        settle(page)
    page.get_by_role("link", name="Practice sets").click()
    expect(page.locator("[data-problem]")).to_have_count(2)
    first, second = problems(page)
    page.get_by_label("Move problem 2 up").click()
    expect(page.locator("[data-problem]").first).to_have_attribute("data-problem", second)
    page.get_by_role("link", name="Swap problem 2").click()
    page.get_by_label("Use this for problem 2").first.click()
    expect(page.locator(f"[data-problem={first}]")).to_have_count(0)
    assert problems(page)[1].startswith("add")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete set").click()
    expect(page.get_by_text("None yet.")).to_be_visible()


def test_a_review_is_saved_as_it_was_arranged(page, serve, book):
    page.goto(serve(book) + "/practice?review=4")
    drawn = problems(page)
    page.get_by_label("Remove problem 1").click()
    expect(page.locator("[data-problem]")).to_have_count(len(drawn) - 1)
    page.get_by_role("button", name="Save as a set").click()
    expect(page.get_by_role("button", name="Rename")).to_be_visible()
    assert problems(page) == drawn[1:]


def test_a_review_works_on_a_read_only_site(page, serve, tmp_path):
    page.goto(serve(MATHGRAPH_PUBLIC="1") + "/practice")
    page.locator("select[name=review]").select_option("25")
    expect(page.locator("[data-problem]")).to_have_count(12)
    drawn = problems(page)
    page.get_by_label("Move problem 1 down").click()
    expect(page.locator("[data-problem]").first).to_have_attribute("data-problem", drawn[1])
    sheet = load_workbook(download(page, "Excel", tmp_path / "review.xlsx")).active
    assert [row[1] for row in sheet.values][1:] == [drawn[1], drawn[0], *drawn[2:]]
    expect(page.get_by_role("button", name="Save as a set")).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.locator("[data-problem] math").first).to_be_visible()
    assert page.locator("main :is(button, a, select):visible").count() == 0


def test_two_curricula_are_compared(page, serve, book, tmp_path):
    url = serve(book)
    other = some("chance", "Chance", times=5) + some("round", "Rounding", times=5)
    page.goto(url + "/library")
    page.locator("input[type=file]").first.set_input_files(
        write_course(tmp_path / "rival.csv", other)
    )
    page.get_by_role("button", name="Import and explore").click()
    page.wait_for_url("**/?curriculum=*")
    page.get_by_role("link", name="Compare").click()
    page.locator("select[name=with]").select_option("book:")
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    settle(page)
    box = page.locator(".js-plotly-plot .point").last.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("[data-compared^=round]").first).to_be_visible()
    page.get_by_role("link", name="What each lacks").click()
    expect(page.locator("[data-gaps]").first).to_contain_text("spinner")
    expect(page.locator("[data-gaps]").last).to_contain_text("cone")


@pytest.mark.parametrize(
    "address",
    [
        "/audit?tab=interleaving",
        "/audit?tab=standards",
        "/practice?review=25&items=9.3&swap=1.1-04",
        "/compare?tab=matches",
        "/compare?tab=gaps",
    ],
)
def test_the_other_views_are_accessible_and_fit_a_tablet(page, sample_url, address):
    page.set_viewport_size(TABLET)
    page.goto(sample_url + address)
    settle(page)
    assert page.locator("main .problem").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []
