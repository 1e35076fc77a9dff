"""Results as tables, written as CSV or Excel so that no cell can run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TextIO

# Text that itself starts with quotes before such a sign gets one more, so it reads back unchanged.
_LOOKS_LIKE_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Table:
    """`rows` may be a generator, which can be written once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def guarded(text: str) -> str:
    return f"'{text}" if _LOOKS_LIKE_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LOOKS_LIKE_FORMULA.match(text) else text


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return guarded(value)
    return f"{value:.7g}" if isinstance(value, float) else value


def write_csv(table: Table, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_csv_cell, table.columns))
    writer.writerows(map(_csv_cell, row) for row in table.rows)


def _excel_cell(value: Any) -> Any:
    """The reader takes a leading quote off in Excel too, since people save our CSV as Excel."""
    return guarded(value) if isinstance(value, str) and value.startswith("'") else value


def to_excel(table: Table) -> bytes:
    from mathgraph.core.workbook import workbook

    return workbook(list(map(_excel_cell, row)) for row in chain([table.columns], table.rows))
