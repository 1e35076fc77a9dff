"""Numbered lists that are not exercises: learning objectives and answer keys."""

import re

from mathgraph.core.readers.instructions import stands_alone
from mathgraph.core.readers.word.headings import CHAPTER, SECTION
from mathgraph.core.readers.word.text import Line

_KEY = re.compile(
    r"(?i)(?:.{0,60}\b(?:answer key|answer sheet|mark scheme)\b.{0,40}|.{1,60}[-–—:(]\s*answers\)?"
    r"|(?:selected |worked )?(?:answers|solutions|key)"
    r"(?: to (?:the |selected )?(?:exercises|problems|questions))?):?"
)
_OBJECTIVES = re.compile(
    r"""(?: (?: (?:our|my|today['’]s|student|lesson|unit|chapter|section|learning) \s )*
            (?: objectives? | goals | aims | success\ criteria
              | (?<=learning\s) (?:goal|(?:target|outcome|intention)s?) )
          | [^.?]{0,80} \b (?: (?:will|should)\ be\ able\ to | will\ learn(?:\ how)?(?:\ to)? )
          | (?: (?:by|in|after)\ [^.?]{0,60} )? (?:students|you|we)\ will
          | swbat | i\ can
        ) [\s:.…]*""",
    re.IGNORECASE | re.VERBOSE,
)
_OWN_OBJECTIVE = re.compile(r"(?:I can|(?:Students|You) will be able to|SWBAT) [^.?\d]*\.?")
_WANTS_AN_ANSWER = re.compile(r"[?=]|___|^[^A-Za-z]*$")


def split_objectives(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The other lines, and the numbered objectives with the lines that introduce them."""
    aside: set[int] = set()
    for place, line in enumerate(lines):
        if line.number is not None and _OWN_OBJECTIVE.fullmatch(line.text):
            aside.add(place)
        elif _introduces_objectives(line):
            # A heading is often followed by “By the end of this lesson, you will be able to:”.
            start = place + 1 + any(map(_introduces_objectives, lines[place + 1 : place + 2]))
            if (end := _end_of_list(lines, start)) > start:
                aside.update(range(place, end))
    others = [line for place, line in enumerate(lines) if place not in aside]
    return others, [lines[place] for place in sorted(aside)]


def _introduces_objectives(line: Line) -> bool:
    return line.number is None and bool(_OBJECTIVES.fullmatch(line.text))


def _end_of_list(lines: list[Line], start: int) -> int:
    """Where the count from 1 that opens at `start` breaks off, or something is first asked."""
    count = 0
    for place in range(start, len(lines)):
        line = lines[place]
        is_next = line.number == count + 1 and line.rank == lines[start].rank > 0
        is_part = count and line.is_listed and line.rank > lines[start].rank
        if not (is_next or is_part) or _WANTS_AN_ANSWER.search(line.text):
            return place
        count += is_next
    return len(lines)


def starts_key(line: Line, ahead: list[Line]) -> bool:
    if line.is_table or not _KEY.fullmatch(line.labelled if line.heading is None else line.text):
        return False
    restarts = next((each.number for each in ahead if each.number is not None), 1) == 1
    return line.heading is not None or "key" in line.text.lower() or restarts


def ends_key(line: Line, key: Line, headings: set[str], ahead: list[Line]) -> bool:
    """A key repeats the headings of its worksheets, so only a new one ends it."""
    if (
        line.text in headings
        or _KEY.fullmatch(line.text)
        or (line.number is not None and line.rank == 0)
    ):
        return False
    if key.heading is not None:
        return line.heading is not None and line.heading <= key.heading
    if line.is_bold and line.number is None:
        first = next((each for each in ahead if each.number is not None), None)
        if first and first.number == 1 and stands_alone(first.text):
            return True
    return line.heading is not None or bool(CHAPTER.match(line.text) or SECTION.match(line.text))
