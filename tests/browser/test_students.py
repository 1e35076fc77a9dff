import sys

from playwright.sync_api import expect

from mathgraph.core import readers
from tests.live import settle

# A server on which every upload counts as slow, and a file named `slow.csv` never ends.
IMPATIENT = """
import time
from mathgraph.core import progress
from mathgraph.core.students import reading
from mathgraph.dashboard import cli, errands

def read_answers(data, name, curriculum, read=reading.read_answers):
    time.sleep(0.1)
    while name == "slow.csv":
        progress.report("Reading slowly")
        time.sleep(0.01)
    return read(data, name, curriculum)

errands.PATIENCE_SECONDS, reading.read_answers = 0, read_answers
cli.main()
"""


def test_a_poor_curve_leads_to_an_edit_that_is_then_judged(page, serve):
    page.goto(f"{serve()}/students")
    page.get_by_role("link", name="Try it with simulated students").click()
    expect(page.locator(".verdicts .answer")).to_contain_text(["simulated"] * 3)
    page.get_by_role("link", name="Learning curves").click()
    settle(page)
    address = page.url
    curve = page.locator(".curves article").first
    name = curve.locator("h3").inner_text()
    expect(curve.locator(".main-svg").first).to_be_visible()

    curve.get_by_role("link", name="Edit this skill").click()
    expect(page.locator(".skill-editor h2")).to_have_text(name)
    page.get_by_role("button", name="Split in two").click()
    expect(page.locator("#toast")).to_contain_text("Split")

    page.goto(address)
    expect(page.locator(".verdicts")).to_contain_text("Did your edits help?")
    expect(page.get_by_role("combobox", name="Skills")).to_have_value("edited")


def test_answers_are_uploaded_shown_in_explore_and_deleted(page, serve):
    url, first = serve(), readers.read(readers.SAMPLE).exercises[0].id
    rows = f"Name,{first},Retired\nAda,1,1\nBen,1,0\nCy,1,0\nDee,0,1\n"
    page.goto(f"{url}/students")
    settle(page)
    page.get_by_label("File of answers").set_input_files(
        {"name": "class.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    page.get_by_role("button", name="Check these answers").click()
    expect(page.locator(".verdicts")).to_contain_text("Too little data to tell")
    expect(page.locator("main")).to_contain_text("4 of 8 filled cells matched")

    page.goto(f"{url}/?exercise={first}")
    expect(page.locator("main")).to_contain_text("75%")

    page.goto(f"{url}/students")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete the answers").click()
    expect(page.get_by_role("heading", name="Add answers")).to_be_visible()
    expect(page.locator(".verdicts")).to_have_count(0)


def test_a_slow_file_shows_its_progress_and_can_be_cancelled(page, serve):
    def upload(name, heading):
        file = {"name": name, "mimeType": "text/csv", "buffer": f"Name,{heading}\nAda,1".encode()}
        page.get_by_label("File of answers").set_input_files(file)
        page.get_by_role("button", name="Check these answers").click()

    first = readers.read(readers.SAMPLE).exercises[0].id
    page.goto(serve(command=(sys.executable, "-c", IMPATIENT)) + "/students")
    upload("slow.csv", first)
    expect(page.locator(".progress")).to_contain_text("Reading slowly")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("main .notice[role=status]")).to_contain_text("Cancelled")
    settle(page)
    upload("other.csv", "Item 1")
    expect(page.get_by_role("alert")).to_contain_text("no exercise in it matches")
    settle(page)
    upload("class.csv", first)
    expect(page.locator(".verdicts")).to_contain_text("Too little data to tell")
    expect(page.locator("main .notice[role=status]")).to_have_text("Read 1 answer from 1 student.")
    assert "errand" not in page.url
