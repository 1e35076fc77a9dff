"""What one formula adds to its exercise's features."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mathgraph.core.formulas.expression import parse_tokens
from mathgraph.core.formulas.shapes import outline, shape
from mathgraph.core.formulas.tokens import is_number
from mathgraph.core.formulas.traits import traits
from mathgraph.core.formulas.tree import RELATIONS, Node, has_variable, subtrees

OUTLINE = "about "


class Described(NamedTuple):
    """`mask` stands for the formula in a phrase. `amount` is its value, if it is a plain number."""

    features: dict[str, list[str]]
    shape: str
    mask: str
    amount: float | None
    is_algebra: bool


def runs(items: Sequence[str], length: int) -> list[str]:
    return list(map(" ".join, zip(*[items[at:] for at in range(length)], strict=False)))


@lru_cache(maxsize=2048)
def describe(spaced_tokens: str) -> Described:
    tree = parse_tokens(spaced_tokens.split())
    nodes, own_shape = subtrees(tree), shape(tree)
    features = {"values": [node.text for node in nodes if not node.parts]}
    inside = tree.parts[0] if tree.kind in ("$", "%") else tree
    if not inside.parts:
        features["number kinds"] = [tree.kind, *traits(inside)]
        is_amount = inside.kind == "number" and tree.kind != "%"
        mask = "#" if is_amount else "%" if tree.kind == "%" else "@"
        return Described(
            features, own_shape, mask, float(inside.text) if is_amount else None, False
        )
    symbols = _symbols(tree)
    abstract = ["n" if is_number(s) else "v" if len(s) == 1 and s.isalpha() else s for s in symbols]
    features |= {
        "traits": traits(tree),
        "shapes": [own_shape, OUTLINE + outline(tree)],
        "nesting": [tree.kind, *(step for node in nodes for step in _nesting(node))],
        "symbol runs": runs(["^", *abstract, "$"], 4),
        "symbols": runs(symbols, 3),
    }
    return Described(features, own_shape, "@", None, has_variable(tree))


def _nesting(node: Node) -> list[str]:
    """What stands directly inside what. In a fraction or a power, the place matters too."""
    has_places = node.kind in ("/", "^")
    inside = [part.text if part.kind == "symbol" else part.kind for part in node.parts]
    return [f"{node.kind} {at if has_places else ''} {kind}" for at, kind in enumerate(inside)]


def _symbols(node: Node) -> list[str]:
    """The tree written out again, so that every notation of it gives the same row."""
    if len(node.parts) < 2:
        return [node.kind, *_symbols(node.parts[0])] if node.parts else [node.text]
    written: list[str] = []
    for part in node.parts:
        if written and part.kind != "minus":
            written.append(node.kind)
        bracketed = part.kind == "+" and node.kind not in RELATIONS
        written += ["(", *_symbols(part), ")"] if bracketed else _symbols(part)
    return written
