"""The exercises of a worksheet that does not number them in any usual way."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mathgraph.core.readers.instructions import announces_exercises, stands_alone
from mathgraph.core.readers.word.roles import AFTERTHOUGHT, DIRECTIONS, LETTER, NAME_LINE
from mathgraph.core.readers.word.text import Line

_BARE_NUMBER = re.compile(r"(?:\d{1,3}\.)?(\d{1,3})(?::| [-–—])? (?=\S)")


def numbered_by_guess(lines: list[Line]) -> list[Line]:
    """Exercises are lines that count 1, 2, 3, or lettered items, or whatever asks for something."""
    counted = list(_counted(lines))
    if sum(line.number is not None for line in counted) > 1:
        return counted
    lettered = [
        replace(line, label=found[0].strip(), text=line.labelled[found.end() :], number=place)
        if line.heading is None and line.rank == 1 and (found := LETTER.match(line.labelled))
        else line
        for place, line in enumerate(lines, 2)
    ]
    has_stems = any("?" in line.text and line.number is None for line in lettered)
    if lettered != lines and not has_stems:
        return lettered
    return [
        replace(line, number=place, indent=0, rank=1)
        if line.heading is None
        and not (line.is_table or LETTER.match(line.labelled) or DIRECTIONS.match(line.text))
        and not (announces_exercises(line.text) or AFTERTHOUGHT.match(line.text))
        and not NAME_LINE.fullmatch(line.text)
        and (line.text.endswith("?") or stands_alone(line.text))
        else line
        for place, line in enumerate(lines, 2)
    ]


def _counted(lines: list[Line]) -> Iterator[Line]:
    """Numbers with no full stop after them, which only their order tells from amounts."""
    last = 0
    for line in lines:
        found = None if line.is_table or line.heading is not None else _BARE_NUMBER.match(line.text)
        rest = line.text[found.end() :] if found else ""
        opens = rest[:1].isupper() or rest.startswith(("(", "[", "\\("))
        if found and opens and int(found[1]) in (1, last + 1):
            last = int(found[1])
            yield replace(line, text=rest, label=found[0].strip(), number=last)
        else:
            yield line
