import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mathgraph.dashboard.pages import TITLES, path_of
from tests.live import TABLET, settle

ADDRESSES = [*map(path_of, TITLES), "/?exercise=7.2-03&pair=1.1-01&measure=all"]


@pytest.mark.parametrize("address", ADDRESSES)
def test_the_page_draws_is_accessible_and_fits_a_tablet(page, sample_url, address):
    page.set_viewport_size(TABLET)
    page.goto(sample_url + address)
    settle(page)
    assert page.locator("main .problem").all_inner_texts() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(
    "lines", [["Hello."], ["Add 1/2 + 1/3.", "Find the area.", "Add 1/4 + 1/5."]]
)
def test_every_page_works_on_a_tiny_book_with_only_text(page, serve, tmp_path, lines):
    (tmp_path / "tiny.csv").write_text("\n".join(["text", *lines]))
    page.goto(serve(tmp_path / "tiny.csv"))
    for title in TITLES.values():
        page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click()
        page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        settle(page)
        assert page.locator("main .problem").all_inner_texts() == [], title


def test_a_double_click_acts_once(page, serve):
    page.goto(f"{serve()}/?exercise=7.2-03")
    settle(page)
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    button = page.locator(".subject").get_by_role("button", name="Add to set")
    button.evaluate("it => { it.click(); setTimeout(() => it.click()); }")
    settle(page)
    assert sum('"practice.add"' in each for each in sent) == 1


def test_an_address_that_cannot_be_drawn_offers_to_start_over(page, sample_url):
    page.goto(f"{sample_url}/skills?curriculum=gone")
    page.get_by_role("button", name="Start over").first.click()
    expect(page.locator(".heatmap")).to_have_count(4)
