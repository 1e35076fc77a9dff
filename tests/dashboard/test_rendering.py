from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from mathgraph.dashboard.rendering import excerpt, number, typeset

offsets = st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted)


@given(st.text("<>&\"'/*$ab ", max_size=30), st.lists(offsets, max_size=4))
def test_text_stays_text_under_any_marks(text, marks):
    shown = html.fromstring(f"<pre>|{typeset(text, marks)}</pre>")
    assert shown.text_content() == f"|{text}"
    assert {each.tag for each in shown.iterdescendants()} <= {"mark"}


def test_an_excerpt_never_cuts_a_formula():
    shown = excerpt(r"Add \(\frac{1}{2}+3\) and then more", 8)
    assert "<mfrac>" in shown and shown.endswith("…") and "then" not in shown


def test_an_excerpt_ends_with_a_whole_word():
    assert excerpt("She invited 64 people", 17) == "She invited 64…"
    assert excerpt("x" * 30, 10) == "x" * 10 + "…"


def test_numbers_read_plainly():
    values = [0, 0.0000376123, 0.5, 12.345, 45618376, None]
    assert [*map(number, values)] == ["0", "0.0000376", "0.500", "12.3", "45,618,376", "–"]
