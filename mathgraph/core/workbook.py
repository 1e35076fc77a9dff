"""A table as an Excel file.

openpyxl writes the workbook around an empty sheet, and the rows are put into that. Written cell
by cell, with it or with XlsxWriter, a large bank takes longer than a host lets a request last.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain, islice
from numbers import Real
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter

from mathgraph.core.errors import InputError

Row = Sequence[Any]

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
ROWS_TO_JUDGE, WIDEST_COLUMN = 50, 60

_SHEET = "xl/worksheets/sheet1.xml"
_NO_ROWS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")
_DIMENSION = re.compile(rb"<dimension [^>]*/>")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def workbook(rows: Iterator[Row]) -> bytes:
    """The first row is the header. A string is always typed as text, so none runs as a formula."""
    top = list(islice(rows, ROWS_TO_JUDGE))
    _check_size(len(top[0]), MOST_COLUMNS, "columns")
    letters = [get_column_letter(number + 1) for number in range(len(top[0]))]
    empty, text_style = _empty_workbook(top, letters)
    before, after = _NO_ROWS.split(_DIMENSION.sub(b"", empty.read(_SHEET)))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in empty.namelist():
            if name != _SHEET:
                archive.writestr(name, empty.read(name))
        with archive.open(_SHEET, "w") as sheet:
            sheet.write(before + b"<sheetData>")
            for number, row in enumerate(chain(top, rows), 1):
                _check_size(number, MOST_ROWS, "rows")
                cells = (
                    _cell(value, f"{letter}{number}", text_style)
                    for letter, value in zip(letters, row, strict=False)
                )
                sheet.write(f'<row r="{number}">{"".join(cells)}</row>'.encode())
            sheet.write(b"</sheetData>" + after)
    return stream.getvalue()


def _empty_workbook(top: list[Row], letters: list[str]) -> tuple[zipfile.ZipFile, int]:
    """The archive, and the number of its style for text."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Mathgraph", "A2"
    for at, letter in enumerate(letters):
        values = [row[at] for row in top if at < len(row)]
        longest = max((len(each) for each in values if isinstance(each, str)), default=0)
        sheet.column_dimensions[letter].width = min(max(longest + 2, 10), WIDEST_COLUMN)
        # Or Excel makes 1.1 of a 1.10 that is typed below, and a date of 3/4.
        if all(isinstance(each, str) for each in values):
            sheet.column_dimensions[letter].number_format = "@"
    text = Cell(sheet)
    text.number_format = "@"
    text_style, stream = text.style_id, io.BytesIO()
    book.save(stream)
    return zipfile.ZipFile(stream), text_style


def _cell(value: Any, place: str, text_style: int) -> str:
    if isinstance(value, str):
        text = escape(_NOT_IN_XML.sub(" ", value[:LONGEST_CELL]), quote=False)
        inline = f'<is><t xml:space="preserve">{text}</t></is>'.replace("\r", "&#13;")
        return f'<c r="{place}" s="{text_style}" t="inlineStr">{inline}</c>' if text else ""
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float | Real):
        return f'<c r="{place}"><v>{value:.16g}</v></c>' if math.isfinite(value) else ""
    return "" if value is None else _cell(str(value), place, text_style)


def _check_size(count: int, most: int, things: str) -> None:
    if count > most:
        raise InputError(f"This table has more than the {most:,} {things} that Excel can hold.")
