import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathgraph.core.formulas.expression import parse_tokens
from mathgraph.core.formulas.shapes import outline, shape
from mathgraph.core.formulas.tokens import tokenize
from mathgraph.core.formulas.traits import traits

SCRAPS = [*"0129xyf+-*/^_=<(){}[]|,.%!'&$ ²½√", r"\frac", r"\sqrt", r"\sin", r"\int", r"\text{"]
SCRAPS += [r"\begin{bmatrix}", r"\end{bmatrix}", r"\\", r"\left", r"\{", "or", "cm"]


def parse(source):
    return parse_tokens(tokenize(source))


@pytest.mark.parametrize(
    ("latex", "others"),
    [
        (r"\frac{3}{4}+\frac{1}{8}", ["3/4 + 1/8", "¾ + ⅛", r"\dfrac34+\tfrac{1}{8}"]),
        ("x^{2}-5x+6=0", ["x^2 - 5x + 6 = 0", "x² − 5x + 6 = 0", "𝑥**2–5𝑥+6=0"]),
        (r"2\left(x+3\right)", ["2(x + 3)", r"2\cdot(x+3)", "2 × (x+3)"]),
        (r"\frac{x+1}{x-2}", ["(x+1)/(x-2)"]),
        (r"-\frac{2}{3}x", ["-2/3x", "-(2/3)x"]),
        (r"\frac{2}{3}\times\frac{3}{4}", ["2/3 * 3/4"]),
        (r"2\frac{1}{2}", ["2 1/2", "2½"]),
        (r"\sqrt{x+1}", ["sqrt(x+1)", "√(x+1)"]),
        (r"\left|x\right|\le 1{,}200", ["|x| <= 1,200", "|x| ≤ 1200"]),
        (r"\sin^{2}\left(\theta\right)", ["sin²θ", r"{sin}^2(theta)", r"\operatorname{sin}^2 θ"]),
        (r"10^{-3}", ["10^-3", "10⁻³"]),
        (r"45^{\circ}", ["45°"]),
        ("5+3", [r"5\text{ cm}+3\mathrm{~cm}"]),
    ],
)
def test_every_notation_gives_one_tree(latex, others):
    assert [parse(other) for other in others] == [parse(latex)] * len(others)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2x + 3 = 7", "=(+(*(n v) n) n)"),
        ("1 + 2 * 3^2", "+(n *(n ^(n 2)))"),
        ("-x^2", "negative(^(v 2))"),
        ("3/4 ÷ 1/2", "÷(/(n n) /(n n))"),
        ("|x - 1| > 0.5", ">(abs(+(v minus(n))) d)"),
        ("f(x) = (1, 2)", "=(call(v v) tuple(n n))"),
        (r"\sqrt[3]{8}", "root(n n)"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "matrix(n n n n)"),
        (r"x<1 \text{ or } x>3", "list(<(v n) >(v n))"),
    ],
)
def test_shapes_follow_the_order_of_operations(source, expected):
    assert shape(parse(source)) == expected


def test_an_outline_forgets_signs_and_coefficients_but_not_the_degree():
    assert outline(parse("x^2 - 5x + 6")) == outline(parse("4 + y + 3y^2"))
    assert outline(parse("x^2 - 5x + 6")) != outline(parse("5x + 6"))


@pytest.mark.parametrize(
    ("trait", "has_it", "lacks_it"),
    [
        ("like denominators", "1/7 + 3/7", "1/7 + 3/8"),
        ("like terms", "3x + 2 - x", "3x + 2 - y"),
        ("difference of squares", "9x^2 - 25", "9x^2 + 25"),
        ("difference of squares", "x^4 - 1", "(x^2 + x) - (x^2 + 1)"),
        ("perfect square trinomial", "4x^2 - 4x + 1", "4x^2 - 4x - 1"),
        ("perfect square trinomial", "x^2 + 6x + 9", "x^2 + 6x + 8"),
        ("common factor", "6x^2 + 4", "6x^2 + 5"),
        ("conjugates", "(x + 2)(x - 2)", "(x + 2)(x - 3)"),
        ("variable on both sides", "2x + 1 = x", "2x + 1 = 5"),
        ("equation of degree 2", "x(x + 1) = 6", "2(x + 1) = 6"),
        ("product with one base", "a^2 a^5", "a^2 b^5"),
    ],
)
def test_traits(trait, has_it, lacks_it):
    assert trait in traits(parse(has_it))
    assert trait not in traits(parse(lacks_it))


@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join) | st.text())
def test_anything_parses(source):
    tree = parse(source)
    assert shape(tree) and outline(tree)
    assert all(isinstance(trait, str) for trait in traits(tree))


@pytest.mark.parametrize("unit", ["(", "1/", "x^", r"\sqrt{", "|-", "2*3÷", r"\sin ", "9"])
def test_a_huge_formula_stays_within_the_stack(unit):
    tree = parse(unit * 5_000)
    assert shape(tree) and outline(tree)
    assert len(traits(tree)) < 2_000
