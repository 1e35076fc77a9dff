"""A formula in a teacher's words: “add”, “fractions”, “unlike denominators”."""

from collections.abc import Iterator
from typing import NamedTuple

from mathgraph.core.formulas.tree import Node, has_variable, subtrees, unsigned, variables

INEQUALITIES = ("<", ">", "≤", "≥")
RELATION_SUBJECTS = ("equations", "inequalities")

# What a formula is about, by the first of these that it holds.
_SUBJECTS = (
    "integrals",
    "limits",
    "matrices",
    "logarithms",
    "trigonometric functions",
    "functions",
    "scientific notation",
    "absolute values",
    "radicals",
    "square roots",
    "complex fractions",
    "rational expressions",
    "polynomials",
    "exponents",
    "variables",
    "percents",
    "mixed numbers",
    "fractions",
    "decimals",
    "negative numbers",
)
_SUBJECT_NAMES = {"variables": "expressions", "negative numbers": "integers", "exponents": "powers"}
_BY_KIND = {
    **dict.fromkeys(("sin", "cos", "tan", "sec", "csc", "cot"), "trigonometric functions"),
    **dict.fromkeys(("log", "ln"), "logarithms"),
    "int": "integrals",
    "lim": "limits",
    "matrix": "matrices",
    "call": "functions",
    "abs": "absolute values",
    "root": "radicals",
    "sqrt": "square roots",
    "mixed": "mixed numbers",
    "%": "percents",
    "negative": "negative numbers",
    "variable": "variables",
    "tuple": "ordered pairs",
    "!": "factorials",
}


class Caption(NamedTuple):
    """`verb` is empty unless the formula is one operation."""

    verb: str
    subject: str
    details: frozenset[str]

    @property
    def is_relation(self) -> bool:
        return self.subject in RELATION_SUBJECTS


def caption_of(tree: Node) -> Caption:
    nodes = subtrees(tree)
    details = {detail for node in nodes for detail in _details(node)}
    if "variables" in details and (tree.kind == "=" or tree.kind in INEQUALITIES):
        subject = "equations" if tree.kind == "=" else "inequalities"
        kept = details - {"variables", "like terms", "polynomials"} | set(_of_equation(tree))
        return Caption("", subject, frozenset(kept))
    held = next((each for each in _SUBJECTS if each in details), "whole numbers")
    if held == "variables" and details & {"common denominators", "unlike denominators"}:
        held = "fractions"
    verb = verb_of(tree)
    if "variables" not in details and len({*map(verb_of, nodes)} - {""}) > 1:
        verb = ""
        details.add("order of operations")
    elif held == "polynomials" and verb in ("add", "subtract") and "parentheses" not in details:
        verb = ""
    return Caption(verb, _SUBJECT_NAMES.get(held, held), frozenset(details - {held}))


def verb_of(node: Node) -> str:
    if node.kind == "*" and any(part.kind == "symbol" and part.text != "π" for part in node.parts):
        return ""  # A blank or a unit between two numbers does not multiply them.
    if node.kind == "+":
        return "subtract" if any(part.kind == "minus" for part in node.parts) else "add"
    return {"*": "multiply", "÷": "divide"}.get(node.kind, "")


def is_assignment(tree: Node) -> bool:
    """`x = 3`, as in “evaluate when x = 3”."""
    if tree.kind != "=" or tree.parts[0].kind != "variable":
        return False
    return not has_variable(tree.parts[1]) and not verb_of(tree.parts[1])


def _details(node: Node) -> Iterator[str]:
    if node.kind in _BY_KIND:
        yield _BY_KIND[node.kind]
    elif node.kind == "number" and "." in node.text:
        yield "decimals"
    elif node.kind == "+":
        yield from _of_sum(node)
    elif node.kind == "*":
        yield from _of_product(node)
    elif node.kind == "/":
        yield from _of_fraction(node)
    elif node.kind == "^":
        yield from _of_power(node)


def _of_sum(node: Node) -> Iterator[str]:
    terms = [unsigned(part) for part in node.parts]
    fractions = [each.parts[1] if each.kind == "mixed" else each for each in terms]
    denominators = [each.parts[1] for each in fractions if each.kind == "/"]
    if len(denominators) > 1:
        yield "common denominators" if len(set(denominators)) == 1 else "unlike denominators"
    powers = [power for term in terms if (power := _variable_part(term))]
    if len(set(powers)) < len(powers):
        yield "like terms"
    if any(each.kind == "^" for power in powers for each in power):
        yield "polynomials"
    if any(term.kind == "+" for term in terms):
        yield "parentheses"
    if any(part.kind == "minus" and part.parts[0].kind == "negative" for part in node.parts):
        yield "subtracting a negative"


def _variable_part(term: Node) -> tuple[Node, ...]:
    return tuple(
        each for each in (term.parts if term.kind == "*" else (term,)) if has_variable(each)
    )


def _of_product(node: Node) -> Iterator[str]:
    factors = [unsigned(part) for part in node.parts]
    sums = [factor for factor in factors if factor.kind == "+"]
    bases = [factor.parts[0] for factor in factors if factor.kind == "^"]
    if len(sums) > 1 and has_variable(node):
        yield "polynomials"
        yield "two binomials" if all(len(each.parts) == 2 for each in sums) else "trinomials"
    elif sums:
        yield "parentheses"
    if len(set(bases)) < len(bases):
        yield "product of powers"
    if [base.text for base in bases] == ["10"] and len(factors) == 2:
        yield "scientific notation"


def _of_fraction(node: Node) -> Iterator[str]:
    top, bottom = node.parts
    if any(each.kind == "/" for each in (*subtrees(top), *subtrees(bottom))):
        yield "complex fractions"
    elif all(any(each.kind == "^" for each in subtrees(side)) for side in node.parts) and not any(
        each.kind == "+" for each in subtrees(node)
    ):
        yield "quotient of powers"
    elif has_variable(bottom) and "+" in (top.kind, bottom.kind):
        yield "rational expressions"
    else:
        yield "fractions"


def _of_power(node: Node) -> Iterator[str]:
    base, exponent = node.parts
    yield "exponents"
    if exponent.kind == "negative":
        yield "negative exponents"
    elif exponent.kind == "/":
        yield "rational exponents"
    elif exponent.text == "0":
        yield "zero exponent"
    elif has_variable(exponent):
        yield "variable exponents"
    if base.kind == "^":
        yield "power of a power"
    elif unsigned(base).kind == "*":
        yield "power of a product"
    elif base.kind == "+" and has_variable(base):
        yield "power of a binomial"


def _is_square(node: Node) -> bool:
    if node.kind == "^":
        return node.parts[1].text == "2" and has_variable(node)
    return node.kind == "*" and sum(map(has_variable, node.parts)) == 2


def _of_equation(tree: Node) -> Iterator[str]:
    sides = [unsigned(side) for side in tree.parts if has_variable(side)]
    if len(names := variables(tree)) > 1:
        yield "two variables" if len(names) == 2 else "several variables"
    elif any(map(_is_square, subtrees(tree))):
        yield "quadratic"
    elif all(unsigned(side).kind == "/" for side in tree.parts) and sides[0].kind == "/":
        yield "proportions"
    elif len(sides) > 1:
        yield "variables on both sides"
    elif sum(each.kind == "variable" for each in subtrees(tree)) > 1:
        yield "like terms"
    elif sides[0].kind == "+":
        is_bare = any(unsigned(part).kind == "variable" for part in sides[0].parts)
        yield "one step by adding or subtracting" if is_bare else "two steps"
    elif sides[0].kind in ("*", "/") and not any(each.kind == "+" for each in subtrees(sides[0])):
        yield "one step by multiplying or dividing"
