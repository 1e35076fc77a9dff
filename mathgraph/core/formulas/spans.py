r"""Text as prose and formulas. After reading, every formula stands in `\( \)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Stops at the next opening too, so that text full of unclosed formulas takes linear time.
_FORMULA = re.compile(r"\\\(((?>[^\\]|\\[^()])*+)\\\)")


class Span(NamedTuple):
    """`start` and `end` cover a formula's delimiters, which `source` leaves out."""

    start: int
    end: int
    source: str
    is_formula: bool


def split(text: str) -> Iterator[Span]:
    position = 0
    for formula in _FORMULA.finditer(text):
        if formula.start() > position:
            yield Span(position, formula.start(), text[position : formula.start()], False)
        yield Span(formula.start(), formula.end(), formula[1], True)
        position = formula.end()
    if position < len(text):
        yield Span(position, len(text), text[position:], False)
