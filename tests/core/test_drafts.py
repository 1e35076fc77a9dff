import random

from hypothesis import given
from hypothesis import strategies as st

from mathgraph.core import drafts
from mathgraph.core.drafts import carry, stranded, successors
from mathgraph.core.edits import Edit

TRAIN = "A train travels 120 miles in 3 hours. What is its average speed in miles per hour?"
PAINT = "Mixing 2 cups of blue paint with 5 cups of white makes sky blue. How much white for 6?"


def pair(*ids):
    return Edit("not-similar", "k", ids, {"by": "me"})


def test_an_id_outranks_the_text():
    edits, _ = carry([pair("a", "b")], {"a": TRAIN, "b": PAINT}, {"a": PAINT, "b": TRAIN})
    assert edits == [pair("a", "b")]


def test_a_corrected_text_keeps_its_edits():
    new = {"x": PAINT.replace(". How", ".  how"), "y": TRAIN.replace("travels", "covers")}
    edits, _ = carry([pair("a", "b")], {"a": TRAIN, "b": PAINT}, new)
    assert edits == [pair("y", "x")]


def test_the_closest_of_several_look_alikes_wins():
    new = {"x": TRAIN.replace("120", "90").replace("3", "2"), "y": TRAIN.replace("its", "the")}
    assert successors({"a": TRAIN}, new) == {"a": "y"}


def test_a_deleted_exercise_does_not_pass_its_edits_to_an_old_look_alike():
    twin = TRAIN.replace("120", "150")
    assert successors({"a": TRAIN, "b": twin}, {"b": twin}) == {}


def test_short_exercises_that_differ_in_their_mathematics_stay_apart():
    old = {"a": r"Simplify \(3 + 4\).", "b": r"Solve \(2x = 1.5\)."}
    assert successors(old, {"x": r"Simplify \(3 - 4\).", "y": r"Solve \(2x = 15\)."}) == {}
    assert successors(old, {"x": r"simplify: \(3+4\)"}) == {"a": "x"}


def test_an_unmatched_id_keeps_its_place_and_is_listed():
    old, new = {"a": TRAIN, "b": PAINT}, {"x": PAINT}
    edits, texts = carry([pair("a", "b"), Edit("term", "ratio")], old, new)
    assert stranded(edits, new) == [(pair("a", "x"), ["a"])]
    assert texts == {"a": TRAIN, "x": PAINT}


def test_an_edit_returns_with_its_exercise():
    edits, texts = carry([pair("a", "b")], {"a": TRAIN, "b": PAINT}, {"b": PAINT})
    edits, texts = carry(edits, texts, {"b": PAINT, "c": TRAIN})
    assert edits == [pair("c", "b")]
    assert set(texts) == {"b", "c"}


def test_comparisons_grow_with_the_book_and_not_with_its_square(monkeypatch):
    numbers = random.Random(1).sample(range(1000, 9999), 600)
    old = {f"old{n}": TRAIN.replace("120", str(n)) for n in numbers}
    new = {f"new{n}": old[f"old{n}"] + " Explain." for n in sorted(numbers)}
    compared, candidates = [], drafts._candidates
    monkeypatch.setattr(
        drafts, "_candidates", lambda *each: compared.extend(found := candidates(*each)) or found
    )
    assert successors(old, new) == {f"old{n}": f"new{n}" for n in numbers}
    assert len(old) <= len(compared) <= len(old) * drafts.CANDIDATES


texts = st.lists(st.sampled_from(["add", "1", "2", "x", "half"]), max_size=12).map(" ".join)
books = st.dictionaries(st.sampled_from("abcdefghij"), texts)


@given(books, books)
def test_successors_are_new_and_distinct(old, new):
    found = successors(old, new)
    assert len(set(found.values())) == len(found)
    assert set(found) <= old.keys() - new.keys()
    assert set(found.values()) <= new.keys() - old.keys()


@given(books)
def test_new_ids_alone_lose_nothing(old):
    new = {each.upper(): text for each, text in old.items()}
    assert carry([pair(*old)], old, new) == ([pair(*new)], new)
