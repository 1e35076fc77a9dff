import re
from pathlib import Path

import mathgraph

ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]")


def possessive_groups(line):
    """How each group that is repeated with `*+` or `++` opens."""
    bare, opened = ESCAPE_OR_CLASS.sub("x", line), []
    for at, character in enumerate(bare):
        if character == "(":
            opened.append(bare[at : at + 3])
        elif character == ")" and opened:
            opening = opened.pop()
            if bare[at + 1 : at + 3] in ("*+", "++"):
                yield opening


def test_a_possessively_repeated_group_is_atomic():
    """Before Python 3.11.5 (Debian 12 has 3.11.2), `(?:…)*+` matches wrongly. Use `(?>…)*+`."""
    sources = (path.read_text("utf-8") for path in Path(mathgraph.__file__).parent.rglob("*.py"))
    lines = (line for source in sources for line in source.splitlines())
    assert {opening for line in lines for opening in possessive_groups(line)} == {"(?>"}
