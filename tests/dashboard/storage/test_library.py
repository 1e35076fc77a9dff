import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.core.progress import Cancelled, reporting_to
from mathgraph.dashboard.library import Library
from mathgraph.dashboard.storage import schema, uploads

pytest_plugins = ["tests.postgres"]


def files_that_hold(word, folder):
    return [path for path in folder.rglob("*") if path.is_file() and word in path.read_bytes()]


def rows(workspace):
    with workspace.store.database.reading() as connection:
        tables = schema.metadata.sorted_tables
        return sum(len(connection.execute(table.select()).all()) for table in tables)


def test_files_come_back_as_they_came(instance, database_url, as_csv, texts):
    library = Library(instance(database_url))
    files = {"unit/1.csv": as_csv(texts), "unit/cover.png": os.urandom(2_500_000), "empty.txt": b""}
    upload = library.receive([(name, io.BytesIO(data)) for name, data in files.items()])
    name, content = library.original(library.add(upload, {}, " My\n unit "))
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert name == "My unit.zip"
    assert {each: archive.read(each) for each in archive.namelist()} == files


def test_a_file_name_cannot_point_outside_a_download(instance):
    workspace = instance()
    names = ["../../a.csv", "/etc/b.csv", "C:\\Users\\c\0.csv"]
    upload = Library(workspace).receive([(name, io.BytesIO()) for name in names])
    assert workspace.store.uploads.names(upload) == ["a.csv", "etc/b.csv", "Users/c.csv"]


def test_the_choice_of_columns_is_kept(instance, database_url, tmp_path):
    library = Library(instance(database_url))
    upload = library.receive([("de.csv", io.BytesIO(b"Nr,Aufgabe\n7,Addiere 2 und 3."))])
    with pytest.raises(InputError, match="Aufgabe"):
        library.add(upload, {}, "German")
    book_id = library.add(upload, {"columns": {"text": "Aufgabe", "id": "Nr"}}, "German")
    wiped = instance(database_url, cache_folder=tmp_path / "wiped")
    assert wiped.open(book_id).analysis.curriculum.positions == {"7": 0}


def test_a_double_click_imports_once(instance, database_url, as_csv, texts):
    library = Library(instance(database_url))
    upload = library.receive([("bank.csv", io.BytesIO(as_csv(texts)))])
    assert library.add(upload, {}, "One") == library.add(upload, {}, "Two")
    library.discard(upload)
    assert [each.name for each in library.workspace.listing()[1:]] == ["One"]


def test_a_cancelled_preview_leaves_nothing(instance, database_url, as_csv, texts, tmp_path):
    workspace = instance(database_url)
    upload = Library(workspace).receive([("bank.csv", io.BytesIO(as_csv(texts)))])
    assert len(workspace.drafts.pending(upload, {})) == 3
    Library(workspace).discard(upload)
    assert rows(workspace) == 0
    assert files_that_hold(b"quokkas", tmp_path) == []
    with pytest.raises(InputError, match="no longer here"):
        Library(workspace).add(upload, {}, "Late")


def test_a_cancelled_reading_can_be_started_again(instance, as_csv, texts):
    def cancel(step, share):
        raise Cancelled

    library = Library(instance())
    upload = library.receive([("bank.csv", io.BytesIO(as_csv(texts)))])
    with pytest.raises(Cancelled), reporting_to(cancel):
        library.add(upload, {}, "Cancelled")
    library.add(upload, {}, "Again")
    assert [(each.name, each.size) for each in library.workspace.listing()[1:]] == [("Again", 3)]


def test_abandoned_previews_expire_but_curricula_do_not(instance, database_url, bring, monkeypatch):
    workspace = instance(database_url)
    book_id = bring(workspace)
    abandoned = Library(workspace).receive([("old.csv", io.BytesIO(b"text"))])
    monkeypatch.setattr(uploads, "PREVIEW_SECONDS", -1)
    Library(workspace).receive([("new.csv", io.BytesIO(b"text"))])
    with pytest.raises(InputError, match="no longer here"):
        workspace.store.uploads.files(abandoned)
    assert Library(workspace).original(book_id)[0] == "bank.csv"


def test_the_next_draft_keeps_the_edits(instance, database_url, bring, texts, as_csv):
    workspace = instance(database_url)
    book_id, library = bring(workspace), Library(workspace)
    answers = Edit("answers", "all", ("a", "b", "c"), {"name": "Spring"})
    workspace.attach(book_id, "answers", b"101", put=[answers])
    draft = {"c": "Wholly rewritten.", "z": texts["b"].replace("What is", "Find")}
    upload = library.receive([("bank.csv", io.BytesIO(as_csv(draft)))])
    foreseen = library.stranded(book_id, workspace.drafts.pending(upload, {}))
    library.replace(book_id, upload, {})
    assert workspace.open(book_id).edits[0].exercises == ("a", "z", "c")
    assert workspace.attachment(book_id, "answers") == b"101"
    assert library.stranded(book_id) == foreseen
    assert [(each.label, each.lost) for each in foreseen] == [
        ("Answers: Spring", (("a", texts["a"]),))
    ]
    bring(workspace, draft | {"back": texts["a"]}, replace=book_id)
    assert workspace.open(book_id).edits[0].exercises == ("back", "z", "c")
    assert library.stranded(book_id) == []


def test_an_unreadable_draft_replaces_nothing(instance, bring):
    workspace = instance()
    book_id = bring(workspace)
    with pytest.raises(InputError, match="no exercises"):
        bring(workspace, {}, replace=book_id)
    assert len(instance().open(book_id).analysis.curriculum) == 3


def test_deleting_leaves_no_trace_of_any_draft(instance, database_url, bring, texts, tmp_path):
    workspace = instance(database_url)
    book_id = bring(workspace)
    for draft in (texts | {"d": "Count the quokkas."}, texts | {"e": "Weigh the quokkas."}):
        workspace.attach(book_id, "answers", b"quokkas", put=[Edit("note", "quokkas", ("a",))])
        workspace.open(book_id).analysis.stored("words", lambda: "quokkas" * 10_000)
        bring(workspace, draft, replace=book_id)
    assert files_that_hold(b"quokkas", tmp_path / "cache")
    Library(workspace).delete(book_id)
    assert rows(workspace) == 0
    assert files_that_hold(b"quokkas", tmp_path) == []


def test_a_page_still_at_work_leaves_no_trace_either(instance, bring, tmp_path):
    workspace = instance()
    book = workspace.open(bring(workspace))
    with ThreadPoolExecutor(1) as page:
        page.submit(book.analysis.stored, "first", lambda: "quokkas").result()
        Library(workspace).delete(book.id)
        page.submit(book.analysis.stored, "second", lambda: "quokkas").result()
        assert files_that_hold(b"quokkas", tmp_path) == []


def test_another_instance_forgets_a_deleted_curriculum(instance, bring, tmp_path):
    one, two = instance(), instance(cache_folder=tmp_path / "other")
    book_id = bring(one)
    two.open(book_id)
    assert files_that_hold(b"quokkas", tmp_path / "other")
    Library(one).delete(book_id)
    two.listing()
    assert files_that_hold(b"quokkas", tmp_path / "other") == []


def test_the_served_source_cannot_be_deleted_or_renamed(instance):
    library = Library(instance())
    library.workspace.edit("", put=[Edit("note", "kept")])
    for change in (library.delete, lambda book_id: library.rename(book_id, "Mine")):
        with pytest.raises(InputError, match="not an upload"):
            change("")


def test_a_deployment_refuses_a_bank_that_it_has_no_memory_for(instance, bring, tmp_path):
    bank = {f"q{number}": f"Halve {number}." for number in range(20_001)}
    deployed = {"host": "0.0.0.0", "password": "secret"}
    database = f"sqlite:///{tmp_path / 'library.sqlite3'}"
    with pytest.raises(InputError, match="more than 20,000 exercises"):
        bring(instance(database, **deployed), bank)
    larger = instance(database, open_exercises=30_000, **deployed)
    assert len(larger.whole(bring(larger, bank))) == 20_001
