"""The Maxima expressions that a STACK question displays, as LaTeX. Nothing is evaluated.

With `n: rand(5); p: (x+n)^2`, `p` reads as (x+n)², which says more about the question than a
bare p. Python's parser serves, since the two languages write arithmetic alike.
"""

import ast
import re
import warnings
from collections import Counter

from mathgraph.core.formulas import latex

_LONGEST = 200
_MOST_NODES = 45
_DEEPEST = 5
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_ASSIGNMENT = re.compile(r"\s*([A-Za-z]\w*)\s*:(?!=)(.*)")
# These only change how their first argument is written out.
_TRANSPARENT = {"ev", "float", "dispdp", "dispsf", "decimalplaces", "round"}
_FUNCTIONS = {"sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "ln", "log", "exp"}
_GREEK = {"pi", "alpha", "beta", "gamma", "theta", "lambda", "mu", "sigma", "phi", "omega"}
_RELATIONS = {ast.Eq: "=", ast.Lt: "<", ast.Gt: ">", ast.LtE: r"\le ", ast.GtE: r"\ge "}


class _Opaque(Exception):
    """The expression is more than algebra: a random draw, a list, a program."""


class Variables:
    """The symbols of one question. `text` is the question, whose own letters stay free."""

    def __init__(self, program: str, text: str) -> None:
        program = re.sub(r"/\*(?>(?!/\*|\*/).)*+\*/", "", program, flags=re.DOTALL)
        statements = filter(None, map(_ASSIGNMENT.fullmatch, re.split(r"[;$\n]", program)))
        assignments = [(each[1], each[2]) for each in statements]
        self._times_set = Counter(name for name, _ in assignments)
        self._definitions = dict(assignments)
        taken = set(re.findall(r"(?<![A-Za-z])[a-z](?![A-Za-z])", f"{program} {text}"))
        self._spare = [letter for letter in "abcdkmnpqrsuvw" if letter not in taken]
        self._letters: dict[str, str] = {}
        self._expansions: dict[str, tuple[str, int] | None] = {}
        self._unknowns_seen = 0
        self._depth = 0

    def latex(self, expression: str) -> str:
        try:
            return self._written(_parsed(expression))[0]
        except _Opaque:
            return self._symbol(expression.strip())

    def _symbol(self, name: str) -> str:
        if name in _GREEK:
            return f"\\{name} "
        if short := re.fullmatch(r"([A-Za-z])_?(\d{0,2})", name):
            return latex.scripts(short[1], short[2]) if short[2] else name
        if name not in self._letters:
            spare = self._spare.pop(0) if self._spare else f"k_{{{len(self._letters)}}}"
            self._letters[name] = spare
        return self._letters[name]

    def _name(self, name: str) -> tuple[str, int]:
        if name not in self._expansions:
            self._expansions[name] = None
            self._expansions[name] = self._expanded(name)
        expansion = self._expansions[name]
        self._unknowns_seen += bool(expansion) or name not in self._definitions
        return expansion or (self._symbol(name), _ATOM)

    def _expanded(self, name: str) -> tuple[str, int] | None:
        """A definition in terms of an unknown such as x. One of numbers alone shows as a number."""
        if self._times_set[name] != 1 or self._depth >= _DEEPEST:
            return None
        before = self._unknowns_seen
        self._depth += 1
        try:
            written = self._written(_parsed(self._definitions[name]))
        except _Opaque:
            written = None
        self._depth -= 1
        has_unknown, self._unknowns_seen = self._unknowns_seen > before, before
        return written if written and has_unknown and len(written[0]) <= _LONGEST else None

    def _at_least(self, level: int, node: ast.expr) -> str:
        text, own = self._written(node)
        return text if own >= level else latex.fenced("(", text, ")")

    def _written(self, node: ast.expr) -> tuple[str, int]:
        """The LaTeX, and how tightly it binds."""
        match node:
            case ast.Constant(int() | float() as number):
                return str(number), _ATOM
            case ast.Name(name):
                return self._name(name)
            case ast.UnaryOp(ast.USub(), operand):
                return f"-{self._at_least(_PRODUCT, operand)}", _SUM
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                sign_text = "+" if isinstance(sign, ast.Add) else "-"
                return self._written(left)[0] + sign_text + self._at_least(_PRODUCT, right), _SUM
            case ast.BinOp(left, ast.Mult(), right):
                first, second = self._at_least(_PRODUCT, left), self._at_least(_PRODUCT, right)
                return latex.join((first, r"\cdot", second)), _PRODUCT
            case ast.BinOp(left, ast.Div(), right):
                return latex.command(
                    "frac", self._written(left)[0], self._written(right)[0]
                ), _POWER
            case ast.BinOp(left, ast.Pow(), right):
                return f"{self._at_least(_ATOM, left)}^{{{self._written(right)[0]}}}", _POWER
            case ast.Compare(left, [relation], [right]) if type(relation) in _RELATIONS:
                sides = self._written(left)[0], self._written(right)[0]
                return _RELATIONS[type(relation)].join(sides), _SUM
            case ast.Call(ast.Name("rand"), [ast.List([ast.Name(letter), *_])]):
                return self._name(letter)  # A draw among x, y and t reads as the first.
            case ast.Call(ast.Name(function), [argument, *_]):
                return self._call(function, argument)
        raise _Opaque

    def _call(self, function: str, argument: ast.expr) -> tuple[str, int]:
        if function in _TRANSPARENT:
            return self._written(argument)
        if function == "sqrt":
            return latex.root(self._written(argument)[0]), _POWER
        if function == "abs":
            return latex.fenced("|", self._written(argument)[0], "|"), _ATOM
        if function in _FUNCTIONS:
            return f"\\{function}" + latex.fenced("(", self._written(argument)[0], ")"), _POWER
        raise _Opaque


def _parsed(expression: str) -> ast.expr:
    if len(expression) > _LONGEST:
        raise _Opaque
    source = re.sub(r"(?<![<>=])=(?!=)", "==", expression).replace("^", "**").replace("%", "")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.strip(), mode="eval").body
    except (SyntaxError, ValueError, MemoryError) as error:
        raise _Opaque from error
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > _MOST_NODES:
        raise _Opaque
    return tree
