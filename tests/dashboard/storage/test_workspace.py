from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.core.vocabulary.editing import OFF
from mathgraph.dashboard import open_drafts
from mathgraph.dashboard.library import Library

pytest_plugins = ["tests.postgres"]

PAIR = Edit("not-similar", "1", ("a", "b"))
NO_RATIO = Edit(OFF, "ratio")


@pytest.fixture
def source(tmp_path, as_csv, texts):
    (tmp_path / "book.csv").write_bytes(as_csv(texts))
    return tmp_path / "book.csv"


def test_edits_and_attachments_outlive_the_process(instance, database_url, source):
    first = instance(database_url, source=source)
    odd = Edit("note", "x" * 9000 + "\0'; --", value={"text": "é\0"})
    first.edit("", put=[PAIR, NO_RATIO])
    first.attach("", "answers", b"\0\xff", put=[odd], remove=[(OFF, "ratio")])
    second = instance(database_url, source=source)
    assert second.open().edits == (PAIR, odd)
    assert second.attachment("", "answers") == b"\0\xff"
    second.attach("", "answers", None)
    assert first.attachment("", "answers") is None


def test_each_source_has_its_own_edits(instance, source):
    instance().edit("", put=[NO_RATIO])
    assert instance(source=source).open().edits == ()
    assert instance().open().edits == (NO_RATIO,)


def test_looking_alone_makes_no_database(instance, source, tmp_path):
    workspace = instance(source=source)
    assert [(each.name, each.size) for each in workspace.listing()] == [("book", 3)]
    assert workspace.open().revision == 0
    assert not (tmp_path / "data").exists()


def test_only_a_change_of_vocabulary_makes_a_new_analysis(instance, source):
    workspace = instance(source=source)
    before = workspace.open()
    workspace.edit("", put=[PAIR])
    assert workspace.open().analysis is before.analysis
    workspace.edit("", put=[NO_RATIO])
    assert "ratio" in before.analysis.terms.terms
    assert "ratio" not in workspace.open().analysis.terms.terms
    assert workspace.open().base_vocabulary is before.base_vocabulary


def test_an_unchanged_curriculum_costs_one_query(instance, database_url, bring):
    workspace = instance(database_url)
    book = workspace.open(bring(workspace))
    queries = []
    engine = workspace.store.database.engine
    sa.event.listen(engine, "after_execute", lambda *call: queries.append(call))
    assert workspace.open(book.id) is book
    assert len(queries) == 1


def test_two_instances_agree(instance, database_url, bring, texts, tmp_path):
    one, two = instance(database_url), instance(database_url, cache_folder=tmp_path / "other")
    book_id = bring(one)
    assert two.open(book_id).name == "Ratios"
    one.edit(book_id, put=[NO_RATIO])
    Library(one).rename(book_id, "Rates")
    assert (two.open(book_id).name, two.open(book_id).edits) == ("Rates", (NO_RATIO,))
    bring(two, texts | {"d": "Round 3.14 to the nearest tenth."}, replace=book_id)
    assert one.open(book_id).analysis.key == two.open(book_id).analysis.key
    assert len(one.open(book_id).analysis.curriculum) == 4
    Library(one).delete(book_id)
    with pytest.raises(InputError, match="deleted"):
        two.open(book_id)
    with pytest.raises(InputError, match="deleted"):
        two.edit(book_id, put=[PAIR])


def test_people_editing_at_once_lose_nothing(instance, database_url, source):
    instances = [instance(database_url, source=source) for _ in range(2)]

    def edit(person):
        own, shared = Edit("note", f"{person}"), Edit("note", "shared", value={"by": person})
        instances[person % 2].edit("", put=[own, shared])

    with ThreadPoolExecutor(12) as people:
        list(people.map(edit, range(12)))
    for workspace in instances:
        keys = [each.key for each in workspace.open().edits]
        assert sorted(keys) == sorted(["shared", *map(str, range(12))])


def test_simultaneous_first_requests_share_one_analysis(instance, bring, monkeypatch, tmp_path):
    book_id, reads, read = bring(instance()), [], open_drafts.read_files
    monkeypatch.setattr(open_drafts, "read_files", lambda *a: reads.append(1) or read(*a))
    cold = instance(cache_folder=tmp_path / "empty")
    with ThreadPoolExecutor(20) as people:
        analyses = set(people.map(lambda _: cold.open(book_id).analysis, range(20)))
    assert len(reads) == len(analyses) == 1
    instance().open(book_id)
    assert len(reads) == 1, "the import left its result in the cache"


def test_open_curricula_are_bounded(instance, bring):
    workspace = instance(open_exercises=2000)
    ids = [bring(workspace, {"a": f"Add {number} and 2."}) for number in range(3)]
    first, _, last = [workspace.open(each) for each in ids]
    assert workspace.open(ids[2]) is last
    assert workspace.open(ids[0]) is not first
    assert workspace.open(ids[0]).analysis.key == first.analysis.key


def test_edits_follow_a_source_that_changed_on_disk(instance, database_url, source, as_csv, texts):
    instance(database_url, source=source).edit("", put=[PAIR])
    source.write_bytes(as_csv({"x": texts["a"].replace("write", "put"), "c": texts["c"]}))
    restarted = instance(database_url, source=source)
    assert restarted.open().edits == (Edit("not-similar", "1", ("x", "b")),)
    assert [each.lost for each in Library(restarted).stranded("")] == [(("b", texts["b"]),)]


def test_a_slow_reading_of_a_replaced_draft_moves_no_edit(
    instance, database_url, bring, texts, monkeypatch, tmp_path
):
    one, slow = instance(database_url), instance(database_url, cache_folder=tmp_path / "other")
    book_id, read = bring(one), open_drafts.read_files
    one.edit(book_id, put=[PAIR])

    def read_while_replaced(*arguments):
        monkeypatch.setattr(open_drafts, "read_files", read)
        bring(one, {key.upper(): text for key, text in texts.items()}, replace=book_id)
        one.open(book_id)
        return read(*arguments)

    monkeypatch.setattr(open_drafts, "read_files", read_while_replaced)
    slow.open(book_id)
    assert one.open(book_id).edits[0].exercises == ("A", "B")


def test_serving_some_kinds_moves_no_edit(instance, source):
    source.write_text("id,kind,text\na,test,Add 1 and 2.\nb,test,Add 3.\nc,review,Add 1 and 2.")
    instance(source=source, kinds=("test",)).edit("", put=[PAIR])
    reviews = instance(source=source, kinds=("review",))
    assert len(reviews.open().analysis.curriculum) == 1
    assert reviews.open().edits == (PAIR,)
    assert Library(reviews).stranded("") == []


@pytest.mark.parametrize("exposure", [{"host": "0.0.0.0"}, {"public": True}])
def test_a_public_site_serves_nothing_that_was_stored(instance, database_url, bring, exposure):
    private = instance(database_url)
    book_id = bring(private)
    private.attach("", "answers", b"secret", put=[NO_RATIO])
    public = instance(database_url, **exposure)
    assert [each.id for each in public.listing()] == [""]
    assert public.open().edits == ()
    assert public.attachment("", "answers") is None
    with pytest.raises(InputError, match="not in the library"):
        public.open(book_id)
    with pytest.raises(InputError, match="MATHGRAPH_PASSWORD"):
        public.edit("", put=[PAIR])


@pytest.mark.parametrize("book_id", ["nothing", "\0", "' OR 1=1", "\ud800"])
def test_an_unknown_id_gets_a_plain_message(instance, database_url, bring, book_id):
    workspace = instance(database_url)
    bring(workspace)
    with pytest.raises(InputError, match="not in the library"):
        workspace.open(book_id)
