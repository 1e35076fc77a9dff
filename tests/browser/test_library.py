import io
import re
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from mathgraph.core.edits import Edit
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.workspace import Workspace
from tests.live import settle

RATIO = "Find the ratio of 12 quokkas to 18 wombats, and write it in lowest terms."
AREA = "A triangle has a base of 6 cm and a height of 4 cm. What is its area?"
BANK = f'id,text\na,"{RATIO}"\nb,"{AREA}"\n'
NAME = '<img src=x> "Unit" *1*'


@pytest.fixture
def url(serve, page):
    address = serve()
    page.goto(f"{address}/library")
    return address


def choose(page, name, content):
    buffer = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
    page.get_by_label("Choose files").set_input_files(file)


def finish(page):
    """Import what is being previewed. Gives its id."""
    page.get_by_role("button", name="Import and explore").click()
    page.wait_for_url(re.compile(r"\d/\?curriculum="))
    settle(page)
    return page.get_by_label("Curriculum", exact=True).input_value()


def open_library(page):
    page.get_by_role("link", name="Library", exact=True).click()
    expect(page.locator(".curricula")).to_be_visible()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).last.click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_choose_columns_import_rename_download_and_delete(page, url):
    german = "Nr;Aufgabe;Unit\n1;Addiere <b>2</b> und 3.;A\n2;Was ist 3 mal 4?;B\n"
    choose(page, "übung.csv", german)
    expect(page.get_by_role("alert")).to_contain_text("Which column holds the exercises?")
    page.get_by_label("Exercise text").select_option(label="Aufgabe")
    expect(page.locator(".found")).to_contain_text("Found 2 exercises in 2 chapters")
    expect(page.locator(".exercise-text").first).to_have_text("Addiere <b>2</b> und 3.")
    page.locator("[name='column.chapter']").select_option(label="No column")
    expect(page.locator(".found h2")).to_have_text("Found 2 exercises")
    row = page.locator(f"[data-entry='{finish(page)}']")

    open_library(page)
    row.get_by_role("link", name="Rename").click()
    page.get_by_label("New name").fill(NAME)
    page.keyboard.press("Enter")
    expect(row.get_by_role("link").first).to_have_text(NAME)
    expect(page.locator("[data-curriculum] :checked")).to_have_text(NAME)
    assert download(page, "Original files") == ("übung.csv", german.encode())
    assert zipfile.is_zipfile(io.BytesIO(download(page, "Exercises")[1]))

    deleted = page.url
    page.once("dialog", lambda question: question.accept())
    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    page.goto(deleted)
    expect(page.get_by_role("alert")).to_contain_text("may have been deleted")
    expect(page.locator("[data-entry]")).to_have_count(1)


def test_the_template_imports_as_it_is_and_back_offers_no_second_import(page, url):
    choose(page, *download(page, "template spreadsheet"))
    expect(page.locator(".found h2")).to_have_text("Found 4 exercises in 2 chapters and 3 sections")
    finish(page)
    page.go_back()
    expect(page.locator("[data-entry]")).to_have_count(2)


def test_dropped_files_are_read_together_and_skips_are_reported(page, url):
    expect(page.locator("form.drop")).to_be_visible()
    files = {"lesson 10.csv": BANK, "lesson 2.csv": "text\nAdd 1 and 2.", "key.pdf": "%PDF-1.7"}
    dropped = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const name in files) transfer.items.add(new File([files[name]], name));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event("form.drop", "drop", {"dataTransfer": dropped})
    expect(page.locator(".found")).to_contain_text("Found 3 exercises")
    expect(page.locator(".found .notes")).to_contain_text("key.pdf is a PDF")
    expect(page.locator(".exercise-text").first).to_have_text("Add 1 and 2.")
    page.get_by_role("button", name="Cancel the import").click()
    expect(page.locator("[data-entry]")).to_have_count(1)


def test_a_folder_gives_its_name_and_leaves_its_pictures_behind(page, url, tmp_path):
    folder = tmp_path / "Unit 3"
    (folder / ".git").mkdir(parents=True)
    for name in ("one.csv", "two.csv", "cover.png", ".git/config"):
        (folder / name).write_text(BANK)
    page.get_by_label("Choose a folder").set_input_files(folder)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Unit 3")
    expect(page.locator(".lead")).to_have_text("Unit 3 (2 files)")


def test_a_repository_with_several_books_asks_which(page, url):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for slug, text in (("ratios", RATIO), ("shapes", AREA)):
            archive.writestr(
                f"collections/{slug}.collection.xml",
                f"<collection><metadata><title>All about {slug}</title></metadata>"
                f'<content><module document="{slug}"/></content></collection>',
            )
            archive.writestr(
                f"modules/{slug}/index.cnxml",
                '<document><title>Practice</title><content><exercise id="e">'
                f"<problem><para>{text}</para></problem></exercise></content></document>",
            )
    choose(page, "bundle.zip", stream.getvalue())
    page.locator("select[name=book]").select_option(label="All about shapes")
    expect(page.locator(".exercise-text")).to_have_text(AREA)
    expect(page.get_by_label("Name", exact=True)).to_have_value("All about shapes")


def test_a_file_that_cannot_be_read_gets_the_way_forward(page, url):
    choose(page, "book.pdf", "%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("save it as .docx")
    page.get_by_role("button", name="Choose other files").click()
    page.locator("form.drop").evaluate("form => form.dataset.mostBytes = 5")
    choose(page, "bank.csv", BANK)
    expect(page.locator("#toast")).to_contain_text("the limit is")


def test_an_upload_can_be_cancelled(page, url):
    page.route("**/library/upload*", lambda route: None)
    choose(page, "bank.csv", BANK)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#toast")).to_contain_text("cancelled")
    expect(page.get_by_text("Choose files")).to_be_visible()


def test_the_next_draft_keeps_edits_and_lists_those_it_strands(page, url, tmp_path):
    choose(page, "bank.csv", BANK)
    book_id = finish(page)
    colleague = Workspace(Settings(data_folder=tmp_path / "home" / "data"))
    colleague.edit(book_id, put=[Edit("note", key, (key,)) for key in "ab"])
    open_library(page)
    page.get_by_role("link", name="Replace").click()
    expect(page.locator("form.drop")).to_contain_text("next draft of “bank”")
    choose(page, "second.csv", f'id,text\nnew,"{RATIO.replace("write", "put")}"')
    expect(page.locator(".found")).to_contain_text("1 of your 2 edits would lose an exercise")
    page.get_by_role("button", name="Replace the draft").click()
    expect(page.get_by_role("heading", name="Edits left without an exercise")).to_be_visible()
    expect(page.locator(".library-about .stranded .exercise-text")).to_have_text(f"b {AREA}")
    assert [edit.exercises for edit in colleague.open(book_id).edits] == [("new",), ("b",)]


def test_a_slow_import_is_watched_and_still_lands_on_explore(page, serve):
    impatient = (
        "from mathgraph.dashboard import cli, errands as e; e.PATIENCE_SECONDS = 0; cli.main()"
    )
    page.goto(serve(command=(sys.executable, "-c", impatient)) + "/library")
    choose(page, "bank.csv", BANK)
    assert finish(page)
    expect(page.locator("main")).to_contain_text("quokkas")


def test_a_public_site_says_what_is_missing(page, serve):
    page.goto(serve(MATHGRAPH_PUBLIC="1") + "/library?upload=abc")
    expect(page.locator(".notice")).to_contain_text("MATHGRAPH_PASSWORD")
    expect(page.locator("form.drop")).to_have_count(0)


def test_signing_in_and_out(page, serve):
    page.goto(serve(MATHGRAPH_PASSWORD="open sesame") + "/library")
    page.get_by_label("Password").fill("guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    page.problems[:] = [each for each in page.problems if "401" not in each]
    page.get_by_label("Password").fill("open sesame")
    page.keyboard.press("Enter")
    expect(page.locator("form.drop")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
