"""The headings of a worksheet that are typed, and not set in one of Word's styles."""

import re

from mathgraph.core.readers.instructions import gives_a_task
from mathgraph.core.readers.word.text import Line

CHAPTER = re.compile(r"(?i)(?:unit|chapter|module)\s+[\dIVX]+\b")
SECTION = re.compile(r"(?i)(?:lesson|section|topic)\s+\d")
PART = re.compile(r"Part [A-Z\d]{1,4}\b|[IVX]{1,4}[.)] ")
ANSWER = re.compile(r"(?i)(?:correct |sample )?(?:answer|ans|solution)\s*(?::\s*|$)")
_EXERCISE_SET = re.compile(r"(?i)exercise \d+\.\d+")
_SET_TITLE = re.compile(
    r"(?i)warm[- ]?up|(?:guided |independent |extra )?practice|homework|classwork|review|challenge"
)
_TITLE = re.compile(r"[A-Z][A-Za-z-]{2,}(?: [A-Za-z-]+){0,3}")
_SENTENCE_ON_A_UNIT = re.compile(r"\w+ \w+ (?!and |to |review|test|quiz|practice|homework)[a-z]+ ")
# Typed headings rank below Word's nine styles.
_TYPED_CHAPTER, _TYPED_SECTION, _TYPED_OTHER = 10, 11, 12


def looks_like_heading(line: Line, current: Line | None, ahead: list[Line]) -> bool:
    text = line.text
    if line.is_table or len(text) > 90 or text.endswith((".", "?", ":", "]")) or "\\(" in text:
        return False
    if CHAPTER.match(text) or SECTION.match(text):
        return not line.is_listed and (line.is_bold or not _SENTENCE_ON_A_UNIT.match(text))
    is_title_case = " " in text and not re.search(r"\b[a-z]{4}", text)
    if not re.search("[A-Za-z]{3}", text) or (gives_a_task(text) and not is_title_case):
        return False
    if PART.match(line.labelled) and not line.is_bold:
        return (
            bool(ahead)
            and ahead[0].number is not None
            and (current is None or text.startswith("Part") or line.rank < current.rank)
        )
    if ANSWER.fullmatch(text):
        return False
    if not line.is_bold:
        return bool(ahead) and ahead[0].number == 1 and _SET_TITLE.fullmatch(text) is not None
    return current is None or any(opens_run(ahead[start:], current) for start in (0, 1))


def heads_numbered_items(line: Line, ahead: list[Line]) -> bool:
    """“Exercise 2.3” above a list of its own, or “2. Rates” above “2.1. Find…”."""
    first = next((each for each in ahead if each.number is not None), None)
    if first is None or first.number != 1 or first.rank <= line.rank:
        return False
    if _EXERCISE_SET.fullmatch(line.labelled):
        return True
    return first is ahead[0] and first.label.startswith(f"{line.number}.1") and _is_title(line.text)


def level_of(line: Line) -> int:
    if line.heading is not None:
        return line.heading
    if CHAPTER.match(line.text):
        return _TYPED_CHAPTER
    return _TYPED_SECTION if SECTION.match(line.text) else _TYPED_OTHER


def opens_run(ahead: list[Line], current: Line) -> bool:
    return bool(ahead) and ahead[0].number is not None and ahead[0].rank <= current.rank


def _is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text)) and not gives_a_task(text)
