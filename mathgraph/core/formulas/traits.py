"""What a teacher notices in a formula: its degree, like terms, a common factor, and so on."""

from collections.abc import Iterator
from math import gcd, isqrt, prod
from typing import NamedTuple

from mathgraph.core.formulas.tree import (
    RELATIONS,
    SIGNS,
    Node,
    has_variable,
    subtrees,
    unsigned,
    variables,
)

_TRANSPARENT = ("+", "*", "list", *SIGNS)


class _Term(NamedTuple):
    """A whole `coefficient`, times the `rest`."""

    coefficient: int
    rest: tuple[Node, ...]


def traits(tree: Node) -> list[str]:
    nodes = subtrees(tree)
    found = [trait for node in nodes if node.parts for trait in _traits_of(node)]
    found += [_number_kind(node.text) for node in nodes if node.kind == "number"]
    found += _variable_places(tree, "")
    if tree.parts:
        letters = len(variables(tree))
        kind = {"=": "equation"}.get(tree.kind, "inequality" if tree.kind in RELATIONS else "")
        found.append(f"{kind or 'expression'} in {min(letters, 3)} variables")
        if letters:
            found.append(f"{kind or 'expression'} of degree {min(_degree(tree), 4)}")
    return found


def _number_kind(text: str) -> str:
    return "decimal" if "." in text else f"{min(len(text), 4)}-digit number"


def _variable_places(node: Node, place: str) -> Iterator[str]:
    if node.kind == "variable" and place:
        yield f"variable in {place}"
    for index, part in enumerate(node.parts):
        is_plain = node.kind in _TRANSPARENT or node.kind in RELATIONS
        is_base = node.kind == "^" and index == 0
        yield from _variable_places(
            part, place if is_plain or is_base else f"{node.kind} {min(index, 1)}"
        )


def _whole(node: Node) -> int | None:
    is_whole = node.kind == "number" and node.text.isdecimal() and len(node.text) < 16
    return int(node.text) if is_whole else None


def _degree(node: Node) -> int:
    if not node.parts:
        return node.kind == "variable"
    if node.kind == "^":
        return _degree(node.parts[0]) * (_whole(node.parts[1]) or 1)
    degrees = map(_degree, node.parts)
    return sum(degrees) if node.kind == "*" else max(degrees)


def _term(node: Node) -> _Term:
    node = unsigned(node)
    factors = node.parts if node.kind == "*" else (node,)
    coefficient = _whole(unsigned(factors[0]))
    return _Term(1, factors) if coefficient is None else _Term(coefficient, factors[1:])


def _base(node: Node) -> Node:
    return node.parts[0] if node.kind == "^" else node


def _is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def _traits_of(node: Node) -> Iterator[str]:
    first, last = node.parts[0], node.parts[-1]
    if node.kind == "+":
        yield from _traits_of_sum(node)
    elif node.kind in RELATIONS:
        sides = [has_variable(side) for side in node.parts]
        if first.kind in ("variable", "call"):
            yield f"solved for a {first.kind}"
        elif all(sides):
            yield "variable on both sides"
        if last.text in ("0", "1") and first.parts:
            yield f"equal to {last.text}"
        if len(sides) > 2:
            yield f"chain of {node.kind}"
    elif node.kind == "*":
        bases = [_base(factor) for factor in node.parts]
        if len(set(bases)) < len(bases):
            yield "product with one base"
        if sums := [factor for factor in node.parts if factor.kind == "+"]:
            yield f"product of sums of {sorted(len(each.parts) for each in sums)} terms"
            if len(sums) == 2 and len({tuple(map(unsigned, each.parts)) for each in sums}) == 1:
                yield "conjugates"
    elif node.kind == "/":
        top, bottom = _whole(unsigned(first)), _whole(unsigned(last))
        if top and bottom:
            yield "improper fraction" if top >= bottom else "proper fraction"
            if gcd(top, bottom) > 1:
                yield "reducible fraction"
        elif set(map(_base, _term(first).rest)) & set(map(_base, _term(last).rest)):
            yield "quotient with one base"
        if any(inner.kind == "/" for part in node.parts for inner in subtrees(part)):
            yield "complex fraction"
    elif node.kind == "^":
        yield f"exponent {last.text if last.text in ('0', '1', '2', '3') else last.kind}"
        if first.text in ("e", "10", "i"):
            yield f"power of {first.text}"
    elif node.kind == "sqrt":
        yield "root of a square" if _is_square(_term(first).coefficient) else "root of a non-square"
    elif node.kind in ("matrix", "tuple"):
        yield f"{node.kind} of {len(node.parts)}"


def _traits_of_sum(node: Node) -> Iterator[str]:
    terms = [_term(part) for part in node.parts]
    size, degree = min(len(terms), 5), min(_degree(node), 4)
    yield f"sum of {size} terms of degree {degree}"
    rests = [term.rest for term in terms if term.rest]
    if len(set(rests)) < len(rests):
        yield "like terms"
    denominators = [part.parts[1] for part in map(unsigned, node.parts) if part.kind == "/"]
    if len(denominators) > 1:
        yield "like denominators" if len(set(denominators)) == 1 else "unlike denominators"
    if degree < 2:
        return
    coefficients = [term.coefficient for term in terms]
    shared = set.intersection(*(set(map(_base, term.rest)) for term in terms))
    if gcd(*coefficients) > 1 or shared:
        yield "common factor"
    yield f"{size} terms led by {'1' if coefficients[0] == 1 else 'a coefficient'}"
    if _is_square_term(terms[0]) and _is_square_term(terms[-1]):
        subtracts = node.parts[-1].kind == "minus"
        if size == 2 and subtracts:
            yield "difference of squares"
        if size == 3 and not subtracts and coefficients[1] ** 2 == 4 * prod(coefficients[::2]):
            yield "perfect square trinomial"


def _is_square_term(term: _Term) -> bool:
    exponents = [_whole(factor.parts[1]) if factor.kind == "^" else 1 for factor in term.rest]
    return _is_square(term.coefficient) and all(each and each % 2 == 0 for each in exponents)
