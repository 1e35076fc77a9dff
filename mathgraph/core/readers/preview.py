"""What an upload holds, shown before the import so that the user can correct our guesses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mathgraph.core import limits
from mathgraph.core.errors import InputError
from mathgraph.core.readers import uploaded
from mathgraph.core.readers.columns import ROWS_TO_JUDGE, check_roles, find_header, is_header
from mathgraph.core.readers.filetypes import TABLES, suffix_of
from mathgraph.core.readers.folder import File, Repository
from mathgraph.core.readers.sheets import read_sheets

_MOST_TABLES, _MOST_ROWS = 20, 1000


@dataclass(frozen=True)
class TablePreview:
    """`roles` maps each role found to its header. `problem` says why the table can't be read.

    Only the top of a table is read: one that `is_longer` has more rows than `row_count`.
    """

    name: str
    headers: tuple[str, ...]
    roles: Mapping[str, str]
    rows: tuple[tuple[str, ...], ...]
    row_count: int
    is_longer: bool
    problem: str


@dataclass(frozen=True)
class Preview:
    """For an OpenStax repository, `books` maps each value that `book` may take to its title."""

    tables: tuple[TablePreview, ...]
    books: Mapping[str, str]


def preview(
    files: Sequence[tuple[str, bytes]], columns: Mapping[str, str] | None = None, rows: int = 5
) -> Preview:
    """Files that can't be opened are left out here; `read_files` says what is wrong with them."""
    check_roles(columns or {})
    tables: list[TablePreview] = []
    books: dict[str, str] = {}
    for document in uploaded(files):
        if isinstance(document, Repository):
            from mathgraph.core.readers import openstax

            books |= openstax.books(document.root)
        elif isinstance(document, File) and len(tables) < _MOST_TABLES:
            tables += _tables(document, columns or {}, rows)
    return Preview(tuple(tables), books)


def _tables(file: File, columns: Mapping[str, str], rows: int) -> Iterator[TablePreview]:
    if suffix_of(file.name) not in TABLES:
        return
    try:
        sheets = read_sheets(file.data(), file.name, is_header, _MOST_ROWS + ROWS_TO_JUDGE + 1)
    except limits.LimitError:
        raise
    except InputError:
        return
    for sheet in [sheet for sheet in sheets if not sheet.hidden] or sheets:
        header = find_header(sheet, columns)
        body = sheet.rows[header.index + 1 :]
        yield TablePreview(
            sheet.label(file.name),
            header.names,
            {role: header.names[column] for role, column in header.roles.items()},
            tuple(body[:rows]),
            min(len(body), _MOST_ROWS),
            len(body) > _MOST_ROWS,
            header.problem(sheet, file.name),
        )
