import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathgraph.core.formulas.expression import parse_tokens
from mathgraph.core.formulas.shapes import with_stock_numbers
from mathgraph.core.formulas.tokens import tokenize
from mathgraph.core.skills import steps
from mathgraph.core.skills.captions import caption_of


def parse(source):
    return parse_tokens(tokenize(source))


def steps_of(words, *formulas):
    work = [steps.work_of(" ".join(tokenize(each))) for each in formulas]
    return steps.steps_of(work, set(words.split()), False)


@pytest.mark.parametrize(
    ("formula", "verb", "subject", "detail"),
    [
        (r"2\frac{1}{3}-1\frac{1}{4}", "subtract", "mixed numbers", "unlike denominators"),
        ("3+4*5", "", "whole numbers", "order of operations"),
        ("7-(-2)", "subtract", "integers", "subtracting a negative"),
        ("(x+1)(x-2)", "multiply", "polynomials", "two binomials"),
        ("(y^2)^5", "", "powers", "power of a power"),
        ("3x+1=7", "", "equations", "two steps"),
        ("x^2=9", "", "equations", "quadratic"),
        ("x/4=3/8", "", "equations", "proportions"),
        ("y<2x", "", "inequalities", "two variables"),
    ],
)
def test_captions(formula, verb, subject, detail):
    caption = caption_of(parse(formula))
    assert (caption.verb, caption.subject) == (verb, subject)
    assert detail in caption.details


def test_an_equation_takes_the_inverse_operation_without_drilling_it():
    drilled, taken = steps_of("solve", "0.4x=3")
    assert drilled == {steps.SOLVING}
    assert "dividing decimals" in taken


def test_the_instruction_decides_what_a_polynomial_drills():
    assert steps.FACTORING in steps_of("factor", "x^2-4")[0]
    assert steps.EXPANDING in steps_of("factor", "x^2-4")[1]
    assert steps_of("evaluate when", "x^2-4", "x=3")[0] == {steps.EVALUATING}


def test_a_blank_between_numbers_is_no_product():
    assert steps_of("compare", r"0.3\square0.25")[0] == set()


@given(st.lists(st.sampled_from([*"x2+-*/^=<()|,", "0.5", r"\frac", r"\sqrt"]), max_size=14))
def test_whatever_is_drilled_is_also_taken(tokens):
    drilled, taken = steps_of("solve simplify", " ".join(tokens))
    assert drilled <= taken


@given(st.lists(st.sampled_from([*"x0237+-*/^=(){}", "10", "12", "0.5", r"\frac"]), max_size=14))
def test_stock_numbers_leave_the_caption_as_it_is(tokens):
    spaced = " ".join(tokens)
    assert caption_of(parse(with_stock_numbers(spaced))) == caption_of(parse(spaced))
