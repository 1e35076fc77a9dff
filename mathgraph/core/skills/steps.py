"""The steps that an exercise drills, and those that its solution takes without showing them.

`0.4x = 3` shows no division, yet it cannot be solved without dividing decimals. Rules like this
one are what tell a prerequisite from a section that merely looks similar.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mathgraph.core.formulas.expression import parse_tokens
from mathgraph.core.formulas.shapes import with_stock_numbers
from mathgraph.core.formulas.tree import Node, has_variable, subtrees, unsigned
from mathgraph.core.skills.captions import Caption, caption_of, is_assignment, verb_of
from mathgraph.core.skills.tasks import VERBS

DOING = {
    "add": "adding",
    "subtract": "subtracting",
    "multiply": "multiplying",
    "divide": "dividing",
}
INVERSE = {"add": "subtract", "subtract": "add", "multiply": "divide", "divide": "multiply"}

REDUCING = "simplifying fractions"
EVALUATING = "evaluating expressions"
COMBINING = "combining like terms"
DISTRIBUTING = "removing parentheses"
POWERS = "working out powers"
ROOTS = "taking square roots"
EXPONENT_RULES = "the rules of exponents"
EXPANDING = "multiplying polynomials"
FACTORING = "factoring polynomials"
FINDING_FACTORS = "finding factors and multiples"
SOLVING = "solving linear equations"
REARRANGING = "solving for one variable"
SOLVING_QUADRATICS = "solving quadratic equations"
SOLVING_INEQUALITIES = "solving inequalities"
TRANSLATING = "translating words into symbols"

# A step that a formula drills when it stands alone, and needs when it is part of an equation.
_STEP_OF_DETAIL = {
    "like terms": COMBINING,
    "parentheses": DISTRIBUTING,
    "two binomials": EXPANDING,
    "trinomials": EXPANDING,
    "power of a binomial": EXPANDING,
    "product of powers": EXPONENT_RULES,
    "quotient of powers": EXPONENT_RULES,
    "power of a power": EXPONENT_RULES,
    "power of a product": EXPONENT_RULES,
}
_STEP_OF_KIND = {"^": POWERS, "sqrt": ROOTS, "abs": "taking absolute values"}
_NUMBERS_OF_KIND = {
    "%": "decimals",
    "/": "fractions",
    "mixed": "mixed numbers",
    "negative": "integers",
}
# What a step, or a feature of a formula, takes for granted.
_TAKES = {
    FACTORING: (EXPANDING, DISTRIBUTING, FINDING_FACTORS),
    EXPANDING: (DISTRIBUTING, COMBINING),
    SOLVING_QUADRATICS: (FACTORING, ROOTS, SOLVING),
    SOLVING_INEQUALITIES: (SOLVING,),
    "rational expressions": (FACTORING,),
    "unlike denominators": (FINDING_FACTORS,),
    "two variables": (REARRANGING, SOLVING),
    "negative exponents": (EXPONENT_RULES,),
    "rational exponents": (EXPONENT_RULES, ROOTS),
    "radicals": (EXPONENT_RULES, ROOTS),
    "logarithms": (EXPONENT_RULES,),
}
_NOT_LINEAR = {"two variables", "several variables", "exponents", "square roots", "functions"}


class Work(NamedTuple):
    """What one formula holds, whatever the words around it. An assignment has a `size` of 0."""

    tree: Node
    caption: Caption
    size: int
    is_expression: bool
    has_operation: bool
    numbers: frozenset[str]
    drilled: frozenset[str]
    taken: frozenset[str]


def work_of(spaced_tokens: str) -> Work:
    return _work_of(with_stock_numbers(spaced_tokens))


@lru_cache(maxsize=2048)
def _work_of(spaced_tokens: str) -> Work:
    tree = parse_tokens(spaced_tokens.split())
    nodes, caption = subtrees(tree), caption_of(tree)
    drilled: set[str] = set()
    taken = _taken_for_granted({caption.subject, *caption.details})
    for node in (each for each in nodes if each.parts):
        is_algebra = has_variable(node)
        arithmetic = _arithmetic(node, is_algebra, caption.is_relation)
        (taken if is_algebra else drilled).update(arithmetic)
        if node.kind == "/":
            taken.add(REDUCING)
    size = 0 if is_assignment(tree) else len(nodes)
    is_algebra = size > 1 and has_variable(tree)
    if is_algebra:
        own = {step for detail, step in _STEP_OF_DETAIL.items() if detail in caption.details}
        (taken if caption.is_relation else drilled).update(own)
        taken.add(EVALUATING)
    return Work(
        tree,
        caption,
        size,
        is_expression=is_algebra and not caption.is_relation,
        has_operation=any(map(verb_of, nodes)),
        numbers=frozenset(_numbers(tree)),
        drilled=frozenset(drilled),
        taken=frozenset(taken),
    )


def steps_of(
    formulas: Sequence[Work], words: Collection[str], is_story: bool
) -> tuple[set[str], set[str]]:
    """The steps drilled, and all the steps taken, which include those."""
    drilled: set[str] = set()
    taken: set[str] = set()
    for each in formulas:
        drilled.update(each.drilled, _commanded(each.tree, each.caption, words))
        taken |= each.taken
    gives_values = any(not each.size for each in formulas)
    if gives_values and any(each.is_expression for each in formulas):
        drilled.add(EVALUATING)
    if is_story or not any(each.has_operation for each in formulas):
        numbers = {kind for each in formulas for kind in each.numbers}
        taken.update(f"{doing} {kind}" for kind in numbers for doing in ("multiplying", "dividing"))
    if is_story:
        taken.update((TRANSLATING, SOLVING))
    if "translate" in words and "words" not in words and "english" not in words:
        drilled.add(TRANSLATING)
    return drilled, taken | drilled | _taken_for_granted(drilled)


def _taken_for_granted(names: set[str]) -> set[str]:
    return {step for name in names for step in _TAKES.get(name, ())}


def _numbers(node: Node) -> set[str]:
    """The kinds of number under a node, other than whole numbers."""
    return {
        "decimals" if each.kind == "number" else _NUMBERS_OF_KIND[each.kind]
        for each in subtrees(node)
        if each.kind in _NUMBERS_OF_KIND or (each.kind == "number" and "." in each.text)
    }


def _arithmetic(node: Node, is_algebra: bool, is_solved: bool) -> Iterator[str]:
    if node.kind in _STEP_OF_KIND:
        yield _STEP_OF_KIND[node.kind]
    verb = verb_of(node)
    if verb and not any(each.kind in ("sqrt", "root") for each in subtrees(node)):
        numbers = _numbers(node)
        if not is_algebra:
            numbers = numbers - {"integers"} or numbers or {"whole numbers"}
        elif any(each.kind == "minus" for each in subtrees(node)):
            numbers.add("integers")
        verbs = (verb, INVERSE[verb]) if is_algebra and is_solved else (verb,)
        yield from (f"{DOING[each]} {kind}" for each in verbs for kind in numbers)


def _commanded(tree: Node, caption: Caption, words: Collection[str]) -> Iterator[str]:
    """The steps that only the instruction reveals: `x² − 4` may be factored or evaluated."""
    is_solved = "solve" in words or VERBS.isdisjoint(words)
    if caption.subject == "equations":
        if is_solved and not is_assignment(tree):
            if "quadratic" in caption.details:
                yield SOLVING_QUADRATICS
            elif _NOT_LINEAR.isdisjoint(caption.details):
                yield SOLVING
            elif "for" in words and "system" not in words:
                yield REARRANGING
    elif caption.subject == "inequalities":
        if is_solved:
            yield SOLVING_INEQUALITIES
    elif caption.subject == "whole numbers":
        if any(each in words for each in ("factors", "factorization", "prime", "multiple")):
            yield FINDING_FACTORS
    elif any(each in words for each in ("factor", "factorize", "factorise")):
        if tree.kind == "+":
            yield FACTORING
    elif unsigned(tree).kind == "/" and "simplify" in words and caption.subject == "fractions":
        yield REDUCING
