"""A formula as a tree, and the questions that every reader of one asks."""

from typing import NamedTuple

RELATIONS = frozenset("=<>≤≥≠≈~→")
# "negative" is the sign of a number, and "minus" marks a term that is subtracted.
SIGNS = ("negative", "minus")


class Node(NamedTuple):
    """An operation and its parts, or a leaf: `number`, `variable` or `symbol`, with its `text`."""

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""


def subtrees(node: Node) -> list[Node]:
    """The node and all under it, level by level."""
    found = [node]
    for each in found:
        found += each.parts
    return found


def unsigned(node: Node) -> Node:
    while node.kind in SIGNS:
        node = node.parts[0]
    return node


def variables(node: Node) -> set[str]:
    return {each.text for each in subtrees(node) if each.kind == "variable"}


def has_variable(node: Node) -> bool:
    return node.kind == "variable" or any(map(has_variable, node.parts))
