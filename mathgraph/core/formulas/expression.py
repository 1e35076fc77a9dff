r"""Parsing formulas. `3/4 + x²` and `\frac{3}{4}+x^{2}` give the same tree.

Exercises hold blanks, typing mistakes and half formulas, so parsing never fails: what fits no
rule becomes a symbol or is skipped.
"""

from collections.abc import Callable

from mathgraph.core.formulas.tokens import FUNCTIONS, is_number, is_word
from mathgraph.core.formulas.tree import RELATIONS, Node

DEEPEST = 24

_SIGNS = frozenset("+-±")
_PRODUCTS = frozenset("*÷:∘∪∩")
_SUFFIXES = frozenset("%°!'")
_SEPARATORS = frozenset(",;&")
_CLOSERS = frozenset((")", "]", "}", r"\}", r"\end", ""))
_NO_OPERAND = RELATIONS | _SIGNS | _PRODUCTS | _SEPARATORS | _CLOSERS | {"/"}
_FUNCTION_LETTERS = frozenset("fghFP")

NOTHING = Node("symbol", text="□")


def parse_tokens(tokens: list[str]) -> Node:
    if len(tokens) == 1 and is_number(tokens[0]):  # Most formulas in a story.
        return Node("number", text=tokens[0])
    parser = _Parser(tokens)
    items = parser.items()
    while parser.take():  # A bracket that closes nothing.
        items += parser.items()
    return _joined("list", items)


def _joined(kind: str, parts: list[Node]) -> Node:
    if len(parts) == 1:
        return parts[0]
    return Node(kind, tuple(parts)) if parts else NOTHING


def _is_whole(node: Node) -> bool:
    return node.kind == "number" and node.text.isdecimal()


class _Parser:
    """Recursive descent, from the loosest operation to the tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self.ahead = [""]
        for token in reversed(tokens):
            if token.startswith(r"\end{"):
                self.ahead.append(r"\end")
            elif not is_word(token) or self.peek() == "^":
                self.ahead.append(token)
            elif self.peek() not in _NO_OPERAND:  # "or" parts two formulas, and a unit does not.
                self.ahead.append(",")
        self.depth = 0
        self.inside_bars = False

    def peek(self) -> str:
        return self.ahead[-1]

    def take(self) -> str:
        return self.ahead.pop() if len(self.ahead) > 1 else ""

    def at_operand(self) -> bool:
        token = self.peek()
        return token not in _NO_OPERAND and not (token == "|" and self.inside_bars)

    def items(self) -> list[Node]:
        items = []
        while self.peek() not in _CLOSERS:
            if self.peek() in _SEPARATORS:
                self.take()
            else:
                items.append(self.relation())
        return items

    def relation(self) -> Node:
        parts, kind = [self.sum()], ""
        while self.peek() in RELATIONS:
            kind = self.take()
            parts.append(self.sum())
        return _joined(kind, parts)

    def sum(self) -> Node:
        terms = [self.product()]
        while self.peek() in _SIGNS:
            sign = self.take()
            term = self.product()
            terms.append(term if sign == "+" else Node("minus" if sign == "-" else sign, (term,)))
        return _joined("+", terms)

    def product(self) -> Node:
        parts, kind = [self.signed()], "*"
        while self.peek() in _PRODUCTS:
            operation = self.take()
            if operation != kind:
                parts, kind = [_joined(kind, parts)], operation
            parts.append(self.signed())
        return _joined(kind, parts)

    def signed(self) -> Node:
        negative = False
        while self.peek() in _SIGNS:
            negative |= self.take() == "-"
        term = self.term()
        return Node("negative", (term,)) if negative else term

    def term(self) -> Node:
        """Factors side by side. A slash takes all before it and one factor after it."""
        factors: list[Node] = []
        slashes = 0
        while self.at_operand() or self.peek() == "/":
            if self.peek() != "/":
                factors.append(self.power())
                continue
            self.take()
            divisor = self.argument(self.power)
            slashes += 1
            if slashes > DEEPEST:
                continue
            if len(factors) == 2 and all(map(_is_whole, (*factors, divisor))):
                factors[1] = Node("/", (factors[1], divisor))
            else:
                factors = [Node("/", (_joined("*", factors), divisor))]
        if len(factors) == 2 and factors[1].kind == "/":
            whole, fraction = factors
            if all(map(_is_whole, (whole, *fraction.parts))):
                return Node("mixed", (whole, fraction))
        return _joined("*", factors)

    def argument(self, read: Callable[[], Node]) -> Node:
        """The one operand of a slash, a power or a root, which may have a sign."""
        negative = self.peek() == "-" and self.take()
        operand = read() if self.at_operand() else NOTHING
        return Node("negative", (operand,)) if negative else operand

    def power(self) -> Node:
        return self.scripted(self.atom())

    def scripted(self, base: Node) -> Node:
        for _ in range(4):
            if self.peek() in ("^", "_"):
                base = Node(self.take(), (base, self.argument(self.atom)))
            elif self.peek() in _SUFFIXES:
                base = Node(self.take(), (base,))
            else:
                break
        return base

    def atom(self) -> Node:
        token = self.take()
        if is_number(token):
            return Node("number", text=token)
        if len(token) == 1 and token.isalpha() and token not in _FUNCTION_LETTERS:
            return Node("symbol" if token == "π" else "variable", text=token)
        if self.depth >= DEEPEST:
            return NOTHING
        self.depth += 1
        node = self.compound(token)
        self.depth -= 1
        return node

    def compound(self, token: str) -> Node:
        if token in ("(", "[", "{", r"\{") or token.startswith(r"\begin"):
            return self.bracketed(token)
        if token == "|":
            self.inside_bars = True
            inside = self.sum()
            self.inside_bars = False
            if self.peek() == "|":
                self.take()
                return Node("abs", (inside,))
            return Node("given", (inside,))
        if token in (r"\frac", r"\binom"):
            if is_number(self.peek()) and len(self.peek()) == 2:  # \frac12
                self.ahead += reversed(self.take())
            parts = (self.argument(self.atom), self.argument(self.atom))
            return Node("/" if token == r"\frac" else "binom", parts)
        if token == r"\sqrt":
            index = (self.atom(),) if self.peek() == "[" else ()
            return Node("root" if index else "sqrt", (self.argument(self.atom), *index))
        if token in FUNCTIONS or token in _FUNCTION_LETTERS:
            return self.application(token)
        if (token == "$" and self.at_operand()) or (token[:1] == "\\" and self.peek() == "{"):
            return Node(token.lstrip("\\"), (self.atom(),))
        return Node("symbol", text=token)

    def application(self, name: str) -> Node:
        if name in FUNCTIONS:
            head = self.scripted(Node("symbol", text=name))
            operand = self.argument(self.atom if self.peek() == "(" else self.term)
            return Node(name, (operand, head) if head.parts else (operand,))
        head = self.scripted(Node("variable", text=name))
        return Node("call", (head, self.atom())) if self.peek() == "(" else head

    def bracketed(self, opener: str) -> Node:
        outside, self.inside_bars = self.inside_bars, False
        items = self.items()
        closer = self.take()
        self.inside_bars = outside
        if "matrix" in opener:
            return Node("matrix", tuple(items))
        if opener == r"\{" and closer == r"\}":
            return Node("set", tuple(items))
        if opener in ("(", "["):
            return _joined("tuple" if opener + closer == "()" else "interval", items)
        return _joined("list", items)
