"""What is left of a formula when its numbers and the names of its variables are forgotten."""

import re

from mathgraph.core.formulas.tree import SIGNS, Node

_SAME_KIND = {">": "<", "≥": "<", "≤": "<"}
# As an exponent or a base, 0, 2 and 10 change what a formula is about.
_ORDINARY_NUMBER = re.compile(r"(?<!\S)(?!(?:0|2|10)(?!\S))[\d.]*\d(?!\S)")
_DIGITS_AS_ARGUMENTS = re.compile(r"\\(?:frac|binom) \d")


def shape(node: Node) -> str:
    """`2x + 3 = 7` and `5y + 1 = 16` have one shape. Signs and exponents are part of it."""
    if node.kind == "number":
        return "d" if "." in node.text else "n"
    if not node.parts:
        return "v" if node.kind == "variable" else node.text
    parts = [shape(part) for part in node.parts]
    if node.kind == "^" and node.parts[1].text in ("0", "2", "3"):
        parts[1] = node.parts[1].text
    return f"{node.kind}({' '.join(parts)})"


def outline(node: Node) -> str:
    """A coarser shape, without signs, coefficients, order or repeats."""
    if not node.parts:
        return "n" if node.kind == "number" else shape(node)
    if node.kind in SIGNS:
        return outline(node.parts[0])
    parts = [outline(part) for part in node.parts]
    if node.kind == "^" and node.parts[1].text in ("0", "2"):
        parts[1] = node.parts[1].text
    beside_numbers = [part for part in parts if part != "n"]
    if node.kind == "*" and len(beside_numbers) == 1 and not beside_numbers[0].startswith("+"):
        return beside_numbers[0]
    if node.kind in ("+", "*", "=", "list", "matrix", "set"):
        parts = sorted(set(parts))
    return f"{_SAME_KIND.get(node.kind, node.kind)}({' '.join(parts)})"


def with_stock_numbers(spaced_tokens: str) -> str:
    """One spelling for a drill's formulas. Equal numbers stay equal, and decimals stay decimals."""
    if _DIGITS_AS_ARGUMENTS.search(spaced_tokens):
        return spaced_tokens
    seen: dict[str, int] = {}

    def stock(number: re.Match[str]) -> str:
        return f"{seen.setdefault(number[0], 100 + len(seen))}{'.5' * ('.' in number[0])}"

    return _ORDINARY_NUMBER.sub(stock, spaced_tokens)
