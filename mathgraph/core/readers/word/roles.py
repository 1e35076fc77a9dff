"""What each line of a worksheet is for: a heading, an exercise, an instruction, or none of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from mathgraph.core.readers.instructions import announces_exercises, gives_a_task, stands_alone
from mathgraph.core.readers.word import asides, headings
from mathgraph.core.readers.word.headings import PART, opens_run
from mathgraph.core.readers.word.text import Line


class Role(Enum):
    HEADING = auto()
    EXERCISE = auto()
    INSTRUCTION = auto()
    TEXT = auto()
    COPYRIGHT = auto()
    NAME_LINE = auto()
    ANSWER_KEY = auto()
    OBJECTIVE = auto()


_COPYRIGHT = re.compile(
    r"(?i)^\W*(?:©|copyright\s*(?:©|\(c\)|\d{4}|by\b)|\(c\)\s*(?:19|20)\d\d\s+[a-z])|©"
    r"|all rights reserved|\bCC[ -]BY\b|creative commons"
)
_DATED_COPYRIGHT = re.compile(r"(?i)(?:copyright\s*)?©\s*(?:19|20)\d\d\b[^?]*")
NAME_LINE = re.compile(
    r"(?i)(?:(?:student |first |last )?(?:name|date|period|class|score|teacher|block|hour|id)\b"
    r"[\s:_.|/\d]*+)+"
)
DIRECTIONS = re.compile(r"(?i)(?:directions|instructions)\b")
AFTERTHOUGHT = re.compile(r"(?i)(?:show|explain|justify|check)\s+(?:or|your|how|why|all)\b")
LETTER = re.compile(r"\(?[A-Za-z][.)]\s+")
_EXAMPLE = re.compile(r"(?i)(?:worked )?example\b")
_MARKS = re.compile(r"(?i)(?:[(\[]\d+ ?(?:marks?|points?|pts?\.?)[)\]])?")
# A number this far ahead of the last is a year or an amount that happens to open a line.
_LONGEST_GAP = 500
_LOOKAHEAD = 30


def with_roles(lines: list[Line]) -> Iterator[tuple[Role, Line]]:
    current: Line | None = None
    part: Line | None = None
    key: Line | None = None
    titles: set[str] = set()
    has_exercises = False
    for place, line in enumerate(lines):
        ahead = lines[place + 1 : place + _LOOKAHEAD]
        if key and not asides.ends_key(line, key, titles, ahead):
            yield Role.ANSWER_KEY, line
            continue
        key = None
        role = _role(line, current, part, ahead)
        if has_exercises and role != Role.EXERCISE and asides.starts_key(line, ahead):
            key, role, current = line, Role.ANSWER_KEY, None
        elif role == Role.HEADING:
            line = replace(line, heading=headings.level_of(line))
            titles.add(line.text)
            current = None
        elif role == Role.INSTRUCTION:
            current = None
        elif role == Role.EXERCISE:
            current, part, has_exercises = line, None, True
        elif line.number is not None:
            part = line
        yield role, line


def _role(line: Line, current: Line | None, part: Line | None, ahead: list[Line]) -> Role:
    if line.heading is not None and not _is_exercise_heading(line):
        is_inside = current and current.heading is not None and line.heading > current.heading
        return Role.TEXT if is_inside else Role.HEADING
    if line.number is not None and headings.heads_numbered_items(line, ahead):
        return Role.HEADING
    if line.number is not None:
        return Role.TEXT if current and _is_part(line, current, part, ahead) else Role.EXERCISE
    if _DATED_COPYRIGHT.fullmatch(line.text) or (
        len(line.text) < 400 and _COPYRIGHT.search(line.text) and not stands_alone(line.text)
    ):
        return Role.COPYRIGHT
    if NAME_LINE.fullmatch(line.text) and not (current and (line.is_table or line.label)):
        return Role.NAME_LINE
    if headings.looks_like_heading(line, current, ahead):
        return Role.HEADING
    return Role.INSTRUCTION if _is_instruction(line, current, ahead) else Role.TEXT


def _is_exercise_heading(line: Line) -> bool:
    """“Problem 1” may be set as a heading, and so may a whole numbered question."""
    asks = line.text.endswith((".", "?")) and stands_alone(line.text)
    return line.number is not None and (line.rank == 0 or asks)


def _is_part(line: Line, exercise: Line, part: Line | None, ahead: list[Line]) -> bool:
    """Whether a numbered line is a step or choice inside the exercise, and not the next one.

    `part` is the last numbered line that was found to be inside it.
    """
    if line.rank != exercise.rank:
        return line.rank > exercise.rank
    assert exercise.number is not None and line.number is not None
    goes_on = part is not None and part.number == line.number - 1 and _style(part) == _style(line)
    if _style(line) != _style(exercise) and (goes_on or line.label == "(1)"):
        return True
    is_next = line.number == exercise.number + 1 and line.indent <= exercise.indent
    if is_next and not goes_on:
        return False
    if line.indent > exercise.indent + 200 or line.number > exercise.number + _LONGEST_GAP:
        return True
    # A count that starts again belongs to the exercise if the outer count goes on after it.
    expected = line.number + 1
    for later in ahead if goes_on or line.number == 1 else ():
        if later.heading is not None:
            break
        if later.number is not None and later.rank == line.rank:
            if later.number != expected or _style(later) != _style(line):
                return later.number == exercise.number + 1
            expected += 1
    return False


def _style(line: Line) -> str:
    return re.sub(r"\d", "", line.label)


def _is_instruction(line: Line, current: Line | None, ahead: list[Line]) -> bool:
    """Between two exercises, a line may end the first or lead the second."""
    announces = announces_exercises(line.text) or bool(DIRECTIONS.match(line.text))
    is_task = gives_a_task(line.text) and not _EXAMPLE.match(line.text)
    if current is None:
        return announces or is_task
    if line.rank < current.rank and line.label and PART.match(line.labelled):
        return is_task
    if line.is_listed or line.is_table or _MARKS.fullmatch(current.text):
        return False
    if LETTER.match(line.text) and not line.is_bold:
        return False
    following = next((each for each in ahead if each.number is not None or each.label), None)
    if following is None or not opens_run([following], current):
        return False
    if any(LETTER.match(each.text) for each in ahead[: ahead.index(following)]):
        return False
    if announces:
        return True
    if not is_task or line.indent > 0 or AFTERTHOUGHT.match(line.text):
        return False
    is_fragment = not stands_alone(following.text) and not re.search(
        r"[a-z]{2}[.?:]", following.text
    )
    return line.is_bold or following.number == 1 or (is_fragment and bool(following.text))
