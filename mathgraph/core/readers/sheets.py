"""The cells of a CSV, TSV or Excel file, as typed. What they mean is the caller's business."""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from sys import intern

from mathgraph.core import limits
from mathgraph.core.errors import InputError
from mathgraph.core.progress import report
from mathgraph.core.readers import delimited
from mathgraph.core.readers.filetypes import (
    WORKBOOKS,
    has_advice,
    refuse_other_content,
    suffix_of,
    unreadable,
)


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, padded to one width. `name` is "" for a text file.

    `numbers` gives each row's number in the source (its line, in a text file), and `widths` its
    length before padding. `merged` holds the (number, column) of cells that are merged with the
    one above, whose value they repeat.
    """

    name: str
    rows: list[tuple[str, ...]]
    numbers: Sequence[int]
    widths: Sequence[int]
    merged: Collection[tuple[int, int]] = ()
    hidden: bool = False

    def label(self, file_name: str) -> str:
        return f"{file_name}, sheet “{self.name}”" if self.name else file_name

    def place(self, file_name: str, index: int) -> str:
        """Where `rows[index]` stands, for a message."""
        return f"{self.label(file_name)}, {self.unit} {self.numbers[index]}"

    @property
    def unit(self) -> str:
        return "row" if self.name else "line"


def read_sheets(
    data: bytes,
    name: str,
    is_header: Callable[[str], bool] | None = None,
    most_rows: int | None = None,
) -> list[Sheet]:
    """Every sheet that has a cell, and at least one; of each, the first `most_rows`.

    `is_header` says whether a cell is a column name that the caller knows. It settles the
    delimiter where the rows alone leave doubt, as in one column of sentences with commas.
    """
    if has_advice(name):
        raise unreadable(name)
    refuse_other_content(data, name)
    limits.check_file(len(data), name)
    if data.startswith(b"PK\x03\x04") or suffix_of(name) in WORKBOOKS:
        from mathgraph.core.readers.excel import worksheets

        sheets = [
            Sheet(each.name, *_gathered(each.rows, name, most_rows), each.merged, each.hidden)
            for each in worksheets(data, name)
        ]
    else:
        sheets = [Sheet("", *_gathered(delimited.rows(data, name, is_header), name, most_rows))]
    if not any(sheet.rows for sheet in sheets):
        raise InputError(f"{name} is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _gathered(
    numbered_rows: Iterable[tuple[int, list[str]]], name: str, most_rows: int | None
) -> tuple[list[tuple[str, ...]], Sequence[int], Sequence[int]]:
    rows: list[tuple[str, ...]] = []
    numbers = array("I")
    width = 0
    filled = (each for each in numbered_rows if "".join(each[1]).strip())
    for number, row in islice(filled, most_rows):
        # Most cells of a long table repeat, and interning keeps each value once.
        rows.append(tuple(map(intern, row)))
        numbers.append(number)
        if len(row) > width or not len(rows) % 1024:
            width = max(width, len(row))
            limits.check_cells(width * len(rows), name)
            report(f"Reading {name}")
    limits.check_cells(width * len(rows), name)
    widths = array("I", map(len, rows))
    if min(widths, default=width) < width:
        rows = [row + ("",) * (width - len(row)) for row in rows]
    return rows, numbers, widths
