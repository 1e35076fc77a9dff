"""The order of a log's rows, from times as people and programs write them."""

import math
import re
from datetime import UTC, datetime
from functools import partial

import numpy as np
from dateutil import parser

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.errors import InputError
from mathgraph.core.outline import numbered
from mathgraph.core.progress import report
from mathgraph.core.students.reading.grid import Cells, Place

_NO_TIME = {"", "-", ".", "na", "n/a", "#n/a", "nan", "nat", "null", "none"}
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
_LIKE_A_DURATION = re.compile(r"\d{1,5}(?::\d\d){0,2}(?:[.,]\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b,? *(.*)")
# One file's rows share their zone, so its name changes no order.
_ZONE_NAME = re.compile(r" (?:[A-Z]{2,3}T|(?:[A-Z]\w+ ){1,3}Time)$")
_MIDNIGHT = datetime(2000, 1, 1)

Clocks = dict[str, datetime]


def moments(cells: Cells, student: Cells, place: Place) -> tuple[Floats, list[str]]:
    """A number for each row that puts its student's answers in order, and notes on doubts."""
    distinct, codes = numbered(cells)
    texts = ["" if text.strip().lower() in _NO_TIME else text.strip() for text in distinct]
    is_blank = np.array([not text for text in texts])[codes]
    readings = [each[codes] for each in _readings(texts)]
    failures = [np.flatnonzero(np.isnan(each) & ~is_blank) for each in readings]
    students = numbered(student)[1]
    by_student = np.argsort(students, kind="stable")
    whole = [
        _filled(each, students, by_student)
        for each, failed in zip(readings, failures, strict=True)
        if not len(failed)
    ]
    if not whole:
        raise InputError(
            f"{place(min(failures, key=len)[0])}: this is not a time like the others. "
            "Write it like 2024-03-31 14:05."
        )
    orders = [np.lexsort((each, students)) for each in whole]
    is_kept = [np.array_equal(order, by_student) for order in orders]
    notes = []
    if len(differing := np.flatnonzero(orders[0] != orders[-1])):
        doubt = "could have the day or the month first"
        if not any(is_kept):
            raise InputError(
                f"{place(orders[0][differing[0]])}: the dates {doubt}, and that changes the "
                "order of the answers. Write them like 2024-03-31."
            )
        notes.append(f"The dates {doubt}. They were read the way that fits the order of the rows.")
    if 0 < (blank := is_blank.sum()) < len(cells):
        notes.append(f"Rows without a time follow their student’s row before: there are {blank:,}.")
    if not any(is_kept) and all(map(_LIKE_A_DURATION.fullmatch, filter(None, texts))):
        notes.append(
            "The answers were sorted by their times, which have no date. If those are durations, "
            "remove that column."
        )
    return whole[int(np.argmax(is_kept))], notes


def _readings(texts: list[str]) -> list[Floats]:
    """The texts as numbers, in each way that they can be read. NaN where one is no time."""
    if all(map(_NUMBER.fullmatch, filter(None, texts))):
        return [np.array([float(text.replace(",", ".") or "nan") for text in texts])]
    # Nobody who writes dates with dots puts the month first.
    is_open = any(date and date[2] != "." for date in map(_YEAR_LAST.match, texts))
    clocks: Clocks = {}
    return [
        np.fromiter(map(partial(_seconds, day_first=day_first, clocks=clocks), texts), float)
        for day_first in ((True, False) if is_open else (True,))
    ]


def _seconds(text: str, day_first: bool, clocks: Clocks) -> float:
    """`clocks` keeps the times of day already parsed, since dateutil is slow."""
    if _NUMBER.fullmatch(text):
        return math.nan
    report("Putting the answers in order")
    try:
        if date := _YEAR_LAST.fullmatch(text):
            day, month = (date[1], date[3]) if day_first else (date[3], date[1])
            if (clock := date[5] or "0:00") not in clocks:
                clocks[clock] = _parsed(clock)
            year = int(date[4]) + (2000 if len(date[4]) == 2 else 0)
            moment = clocks[clock].replace(year, int(month), int(day))
        else:
            moment = _parsed(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, ArithmeticError):
        return math.nan


def _parsed(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        # Without `tzinfos`, an unknown zone brings a warning that quotes the cell.
        return parser.parse(
            _ZONE_NAME.sub("", text), default=_MIDNIGHT, tzinfos=lambda _, offset: offset
        )


def _filled(times: Floats, students: Ints, by_student: Ints) -> Floats:
    """A row without a time takes that of its student's row before, or else comes first."""
    in_turn = times[by_student]
    in_turn[np.isnan(in_turn) & (np.diff(students[by_student], prepend=-1) != 0)] = -np.inf
    known = np.maximum.accumulate(np.where(np.isnan(in_turn), 0, np.arange(len(times))))
    return in_turn[known][np.argsort(by_student)]
