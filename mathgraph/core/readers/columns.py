"""Which row of a sheet is its header, and what each column is for."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few
from mathgraph.core.readers.sheets import Sheet
from mathgraph.core.tables import unguarded

ROLES = ("id", "chapter", "section", "kind", "instruction", "text", "skills")

# Each role's headers, best first. Those in one group are equally good.
_HEADERS = {
    "id": (
        "id",
        "exercise id, question id, problem id, item id, task id, identifier, qid, uid",
    ),
    "chapter": (
        "chapter",
        "chapter title, chapter name",
        "unit, unit title, unit name",
        "chapter number, chapter no, unit number, unit no, ch, chap",
        "module, module title, module name",
    ),
    "section": (
        "section",
        "section title, section name",
        "lesson, lesson title, lesson name",
        "section number, section no, lesson number, lesson no",
    ),
    "kind": ("kind", "exercise kind, exercise type, type"),
    "instruction": ("instruction", "instructions, directions, direction"),
    "text": (
        "text",
        "question text, problem text, exercise text, item text, task text, prompt text, "
        "stem text, question stem, item stem, question prompt, problem statement, question body",
        "question, questions, problem, problems, prompt, prompts, stem, word problem",
        "exercise, exercises, item, task, body",
    ),
    "skills": (
        "skills",
        "skill, skill name, knowledge component, knowledge components, kc, kcs, "
        "skill kc, kc skill, kc default",
    ),
}
_MEANING = {
    header.replace(" ", ""): (role, rank)
    for role, groups in _HEADERS.items()
    for rank, group in enumerate(groups)
    for header in group.split(", ")
}
_NO_WIDTH = re.compile("[\u200b\u2060\ufeff\xad]")
ROWS_TO_JUDGE = 30
_LABEL = re.compile(r"[A-Za-z]{0,4}[ _-]?\d[\d.]*[a-z]?\)?|")


@dataclass(frozen=True)
class Header:
    """`index` is the header's among the sheet's rows. `names` are distinct and never empty.

    `rivals` are the columns with an equal claim to be the text, where that leaves it open.
    """

    index: int
    names: tuple[str, ...]
    roles: Mapping[str, int]
    rivals: tuple[str, ...] = ()

    def problem(self, sheet: Sheet, file_name: str) -> str:
        """Why no exercises can be read under this header, or ""."""
        if "text" in self.roles:
            return ""
        cause = (
            f"more than one column could hold the exercises ({_quoted(self.rivals)})"
            if self.rivals
            else "found no exercises under a header such as Text, Question, Problem, Prompt or Stem"
        )
        return (
            f"{sheet.place(file_name, self.index)}: {cause}. The columns found are "
            f"{_quoted(self.names)}. Put the header “text” above the one with the exercises."
        )


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A header without its case, spacing, punctuation and remark: “Question text (required)”."""
    bare = re.sub(r"\((required|optional|s)\)", "", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"[\W_]", "", bare.replace("#", "number"))


def is_header(cell: str) -> bool:
    return len(cell) < 60 and key(cell) in _MEANING


def tidy(cell: str) -> str:
    """A label on one line, free of the differences that can't be seen."""
    return unguarded(" ".join(plain(cell).split()))


def plain(cell: str) -> str:
    """One code for each accented letter, ordinary spaces, and no characters without width."""
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFC", _NO_WIDTH.sub("", cell).replace("\xa0", " "))


def check_roles(columns: Mapping[str, str]) -> None:
    if unknown := sorted(set(columns) - set(ROLES)):
        raise InputError(f"A column can be one of {', '.join(ROLES)}; not {', '.join(unknown)}.")


def find_header(sheet: Sheet, columns: Mapping[str, str]) -> Header:
    """`columns` maps roles to headers, or to "" for no column; the other roles are guessed."""
    index = _header_index(sheet, {name.casefold() for name in columns.values() if name})
    names = _distinct([tidy(cell) for cell in sheet.rows[index]])
    folded = [name.casefold() for name in names]
    roles = {
        role: folded.index(name.casefold())
        for role, name in columns.items()
        if name.casefold() in folded
    }
    claims: dict[str, list[tuple[int, int]]] = {}
    for column, cell in enumerate(sheet.rows[index]):
        if is_header(cell) and column not in roles.values():
            role, rank = _MEANING[key(cell)]
            if role not in roles and columns.get(role) != "":
                claims.setdefault(role, []).append((rank, column))
    rivals = _text_columns(claims.pop("text", []), sheet.rows[index + 1 : index + 200])
    roles |= {role: min(claimed)[1] for role, claimed in claims.items()}
    if len(rivals) == 1:
        roles["text"] = rivals.pop()
    return Header(index, names, roles, tuple(names[column] for column in rivals))


def _header_index(sheet: Sheet, chosen: set[str]) -> int:
    """The first row with the most known names, or else the first of the fullest rows."""
    top = sheet.rows[:ROWS_TO_JUDGE]
    filled = [sum(bool(cell.strip()) for cell in row) for row in top]
    fullest = next(index for index, count in enumerate(filled) if 2 * count > max(filled))

    def merit(index: int) -> tuple[bool, bool, int, bool]:
        row = top[index]
        is_chosen = any(tidy(cell).casefold() in chosen for cell in row)
        roles = {_MEANING[key(cell)][0] for cell in row if is_header(cell)}
        if index > fullest and len(roles) < 2 and not _is_late_header(row, top[index:]):
            roles = set()
        return is_chosen, "text" in roles, len(roles), index == fullest

    return max(range(len(top)), key=merit)


def _is_late_header(row: tuple[str, ...], below: list[tuple[str, ...]]) -> bool:
    """Below the start of the table, a lone known name is more often a cell than a header.

    It is a cell if it stands beside a number, or in a legend that goes on to other names.
    """
    if any(cell.strip().isdecimal() for cell in row):
        return False
    return any(
        all(_MEANING[key(each[column])][0] == "text" for each in below if is_header(each[column]))
        for column, cell in enumerate(row)
        if _is_plain_text(cell)
    )


def _is_plain_text(cell: str) -> bool:
    return is_header(cell) and _MEANING[key(cell)] in (("text", 0), ("text", 1), ("text", 2))


def _text_columns(claims: list[tuple[int, int]], rows: list[tuple[str, ...]]) -> list[int]:
    """The best claims. A “Question” column of Q1, Q2, Q3 only numbers the exercises."""
    worded = [
        (rank, column)
        for rank, column in claims
        if rank < 2 or not rows or not all(_LABEL.fullmatch(row[column].strip()) for row in rows)
    ]
    return [column for rank, column in worded if rank == min(worded)[0]]


def _distinct(cells: list[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        name = cell or f"Column {number}"
        while name.casefold() in names:
            name = f"{name} ({number})"
        names[name.casefold()] = name
    return tuple(names.values())


def _quoted(names: tuple[str, ...]) -> str:
    return first_few((f"“{name[:40]}…”" if name[40:] else f"“{name}”" for name in names), 30)
