"""The cells of an Excel workbook, as Excel displays them."""

import html
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from mathgraph.core import limits
from mathgraph.core.errors import InputError
from mathgraph.core.readers import layout
from mathgraph.core.readers.archive import damaged, open_zip
from mathgraph.core.readers.number_formats import displayed

_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)[\"']")
# A program that writes “=3+4” into a cell stores a formula, and no value for it.
_UNCOMPUTED = re.compile(rb'<c r="([A-Z]+\d+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_LONGEST_MATCH = 50_000
_LAST_ROW = 1_048_576


class Worksheet(NamedTuple):
    """`merged` fills as `rows` is read."""

    name: str
    rows: Iterator[tuple[int, list[str]]]
    merged: set[tuple[int, int]]
    hidden: bool


def worksheets(data: bytes, name: str) -> Iterator[Worksheet]:
    archive = open_zip(data, name)
    with _as_input_errors(name):
        workbook = load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, rich_text=True, keep_links=False
        )
    for sheet in workbook.worksheets:
        merged: set[tuple[int, int]] = set()
        rows = _rows(sheet, archive, merged, name)
        yield Worksheet(sheet.title, rows, merged, sheet.sheet_state != "visible")


@contextmanager
def _as_input_errors(name: str) -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file, and warns of features it ignores."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise damaged(name) from error


def _rows(
    sheet: Any, archive: zipfile.ZipFile, merged: set[tuple[int, int]], name: str
) -> Iterator[tuple[int, list[str]]]:
    with _as_input_errors(name):
        merges, formulas = _omitted(archive, sheet._worksheet_path)
        running: dict[int, tuple[int, str]] = {}
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        seen = 0
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise damaged(name)
            seen += len(cells)
            limits.check_cells(seen, name)
            row = [
                _text(cell) or formulas.get((number, column), "")
                for column, cell in enumerate(cells, 1)
            ]
            while row and not row[-1]:
                row.pop()
            running = {column: run for column, run in running.items() if run[0] >= number}
            for column, (_, value) in running.items() if row else ():
                row.extend([""] * (column + 1 - len(row)))
                row[column] = value
                merged.add((number, column))
            for column, last in merges.get(number, ()):
                if column < len(row):
                    running[column] = last, row[column]
            yield number, row


def _omitted(
    archive: zipfile.ZipFile, path: str
) -> tuple[dict[int, list[tuple[int, int]]], dict[tuple[int, int], str]]:
    """What openpyxl leaves out when it streams values.

    First each merged range's column and last row, by its first row; then the formulas that have
    no value, by row and column.
    """
    references: dict[bytes, None] = {}
    formulas: dict[tuple[int, int], str] = {}
    with archive.open(path) as stream:
        text = b""
        while chunk := stream.read(1 << 20):
            text = text[-_LONGEST_MATCH:] + chunk
            if b"mergeCell" in text:
                references.update(dict.fromkeys(_MERGE.findall(text)))
            for cell, formula in _UNCOMPUTED.findall(text) if b"<f>" in text else ():
                formulas[coordinate_to_tuple(cell.decode())] = f"={html.unescape(formula.decode())}"
    merges: dict[int, list[tuple[int, int]]] = {}
    for reference in references:
        column, first, _, last = range_boundaries(reference.decode())
        merges.setdefault(first, []).append((column - 1, last))
    return merges, formulas


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, CellRichText):
        marked = "".join(map(_run_text, value))
        value = marked if marked == str(value) else layout.tidy(marked)
    if isinstance(value, str):
        return value.replace("_x000D_", "\r")
    return displayed(value, cell.number_format)


def _run_text(run: Any) -> str:
    """A raised 2 is an exponent: x², not x2."""
    position = getattr(getattr(run, "font", None), "vertAlign", None)
    if position in ("superscript", "subscript"):
        return layout.raised(str(run), below=position == "subscript")
    return str(run)
