from dataclasses import replace

import numpy as np
import pytest

from mathgraph.core.skills.naming import name_skills
from mathgraph.core.skills.tasks import prose_of, tasks_of
from tests.course import analysis_of, exercises, of_texts


def names_of(*patterns, given=None):
    texts = [pattern.replace("#", str(k)) for pattern in patterns for k in (3, 5, 7, 11)]
    return name_skills(of_texts(texts), np.arange(len(texts)) // 4, given or {})


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        (r"Add. \(\frac{1}{#}+\frac{1}{2}\)", "add fractions, unlike denominators"),
        ("Add. 1/# + 2/#", "add fractions, common denominators"),
        (r"Simplify. \(#.2\times0.4\)", "multiply decimals"),
        (r"Find each product. \((-#)(4)\)", "multiply integers"),
        (r"Solve each equation. \(#x+1=2x-6\)", "solve equations, variables on both sides"),
        (r"Factor. \(x^2+#x+6\)", "factor polynomials"),
        ("What is the unit rate? Round to the nearest cent.", "find the unit rate"),
        ("Convert each percent to a decimal. #%", "convert the percent to a decimal"),
    ],
)
def test_names_read_as_a_teacher_would_say_them(pattern, name):
    assert names_of(pattern) == (name,)


def test_a_story_is_named_by_its_terms():
    story = "Ola walks around a park whose perimeter is # miles. How far has she gone after 2 laps?"
    (name,) = names_of(story)
    assert name.startswith("word problems: ") and "perimeter" in name


def test_namesakes_say_what_sets_them_apart():
    first, second = names_of("Find the unit rate. # miles", "Find the unit rate. # pounds")
    assert (first, second) == ("find the unit rate: miles", "find the unit rate: pounds")


def test_skills_with_the_same_content_are_told_apart_by_section_and_then_by_number():
    listed = exercises()[:12]
    listed[8:] = [replace(each, section="Later") for each in listed[8:]]
    listed = [replace(each, text=r"\(731\)") for each in listed]
    names = name_skills(analysis_of(listed), np.arange(12) // 4, {})
    assert [name.partition(" (")[2] for name in names] == ["Rounding)", "Rounding) (2)", "Later)"]


def test_the_designer_s_name_wins_a_clash():
    names = names_of(r"Factor. \(x^2+#x\)", "Add. # + 1", given={1: "Factor polynomials"})
    assert names == ("factor polynomials (2)", "Factor polynomials")


def test_a_task_leaves_out_how_to_answer():
    tasks = tasks_of(prose_of("For each pair, find the least common multiple. Check your work."))
    assert tasks == {"find", "find the least common multiple"}


@pytest.mark.parametrize(
    ("story", "name"),
    [
        (
            "Ola puts $#00 in an account at 4% simple interest. What is in it after a year or so?",
            "word problems: simple interest, percent",
        ),
        (
            "A rope of # yards lies beside one of 9 feet. Which of the two would Ola pick up?",
            "word problems: length",
        ),
        (
            "Ola and her # friends each think of a number, and argue over who is to go first.",
            "mixed word problems",
        ),
    ],
)
def test_a_story_is_never_named_by_its_units_or_its_cast(story, name):
    assert names_of(story) == (name,)


def test_one_story_s_command_does_not_name_the_skill():
    ask = "A choir of # singers grows by 20 percent every year, as it has since it began. "
    texts = [ask.replace("#", str(k)) + "How large is it next year?" for k in (30, 40, 50)]
    texts.append(ask.replace("#", "60") + "Use a starting audience of 5.")
    assert name_skills(of_texts(texts), np.zeros(4, int), {}) == ("word problems: percent",)


def test_equations_without_an_instruction_are_named_by_their_form():
    assert names_of(r"\(#x+1=2x-6\)") == ("equations, variables on both sides",)


def test_a_task_does_not_stop_on_a_word_that_leads_on():
    tasks = tasks_of(prose_of("Name the sampling method used in the study."))
    assert "name the sampling method" in tasks and "name the sampling method used" not in tasks


def test_a_term_of_one_story_does_not_name_the_skill():
    told = "A club of # members grows by 20 percent in a year, and Ola wonders how large it is."
    texts = [told.replace("#", str(k)) for k in (30, 40, 50)]
    texts[0] += " She looks up the median."
    assert name_skills(of_texts(texts), np.zeros(3, int), {}) == ("word problems: percent",)


def test_a_story_s_operation_says_more_than_its_question():
    story = (
        "Ola packs #0 figs and 60 plums in identical bags, with none left over. "
        "What is the greatest number of bags that she can fill?"
    )
    assert names_of(story) == ("word problems: finding a common factor",)
