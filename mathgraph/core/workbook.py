"""A table as an Excel file."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from mathgraph.core.errors import InputError

Row = Sequence[Any]

# A download is one request, and writing more would bring it near a host's time limit.
MOST_CELLS = 1_200_000
ROWS_TO_JUDGE, WIDEST_COLUMN = 50, 60

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What Excel would take for a formula, an error, a number or a date. A formatted cell is slow to
# write, so other text gets none.
_NEEDS_TEXT_FORMAT = re.compile(r"[=+\-@#]|[\W\d]*$")


def workbook(rows: Iterable[Row]) -> bytes:
    """The first row is the header. A string is always typed as text, so none runs as a formula."""
    listed = _within_limit(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Mathgraph")
    sheet.freeze_panes = "A2"
    _format_columns(sheet, listed[:ROWS_TO_JUDGE])
    for row in listed:
        sheet.append([_text_cell(sheet, each) if isinstance(each, str) else each for each in row])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _within_limit(rows: Iterable[Row]) -> list[Row]:
    listed, cells = [], 0
    for row in rows:
        listed.append(row)
        if (cells := cells + len(row)) > MOST_CELLS:
            raise InputError(
                f"An Excel download holds up to {MOST_CELLS:,} cells, and this table has more. "
                "Narrow it with the page’s filters, or get it as CSV from the mathgraph command."
            )
    return listed


def _format_columns(sheet: Any, top: list[Row]) -> None:
    for at in range(len(top[0])):
        column = sheet.column_dimensions[get_column_letter(at + 1)]
        values = [row[at] for row in top if at < len(row)]
        longest = max((len(each) for each in values if isinstance(each, str)), default=0)
        column.width = min(max(longest + 2, 10), WIDEST_COLUMN)
        # Or Excel makes 1.1 of a 1.10 that is typed below, and a date of 3/4.
        if all(isinstance(each, str) for each in values):
            column.number_format = "@"


def _text_cell(sheet: Any, text: str) -> Any:
    text = _NOT_IN_XML.sub(" ", text)
    if not (text and _NEEDS_TEXT_FORMAT.match(text)):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.number_format = "s", "@"
    return cell
