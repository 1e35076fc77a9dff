import pytest

from mathgraph.core.matching import operations
from mathgraph.core.matching.parsed import Parsed
from mathgraph.core.matching.space import gists, placed


@pytest.mark.parametrize(
    ("story", "called_for"),
    [
        ("A loom weaves 12 rugs in 8 weeks. How long do 30 rugs take?", operations.RATIO),
        (
            "A plan has a scale of 1 inch to 6 feet. How long is a porch of 18 feet on it?",
            operations.RATIO,
        ),
        (
            "A kayak costs $9 and then $4 an hour. Write an equation to find the time for $25.",
            operations.UNKNOWN,
        ),
        ("Ola lends $200 at 5% for 3 years to her uncle. How much does she get in all?", ""),
        ("A drum has a diameter of 14 inches. How far does it roll in 9 turns?", ""),
    ],
)
def test_a_story_beyond_arithmetic_is_not_taken_for_a_sum(story, called_for):
    assert Parsed.of(story).operation == called_for


def test_a_temperature_s_scale_is_no_variable():
    assert Parsed.of("The pond is at -4°C, or about 25°F.").gist.formulas == ("- 4 °", "25 °")


def test_a_preamble_is_left_out_and_the_pieces_keep_their_places():
    text = "For exercises 3-9, halve 18."
    assert [text[each.start : each.end] for each in Parsed.of(text).pieces] == ["halve", "18", "."]


def test_the_gists_that_match_leaves_are_those_of_a_fresh_parse(sample, analysis_of, monkeypatch):
    fresh, matched = gists(analysis_of(sample.contents[:60])), analysis_of(sample.contents[:60])
    placed(matched)
    monkeypatch.setattr(Parsed, "of", None)
    assert gists(matched) == fresh
